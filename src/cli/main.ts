#!/usr/bin/env node
import { parseArgs } from 'node:util';
import { version } from '../../package.json';
import { RefusedInput } from '../ipc/refused-input.ts';
import { recordedVariable } from '../system/paths.ts';
import { messageOf } from '../text/display.ts';
import { type CliCommand, flagsOf } from './command.ts';
import type { Input } from './input.ts';
import { UsageError } from './input.ts';
import { print } from './print.ts';
import { findCommand, publicCommands } from './table.ts';

const given = process.argv.slice(2);
// `paneline help COMMAND` is `paneline COMMAND --help`.
const [name = '--help', ...words] = isHelp(given[0]) && given[1] ? [given[1], '--help'] : given;
const command = findCommand(name);

main().catch(fail);
if (command?.silent)
  process.on('uncaughtException', (error) => void fail(error).finally(() => process.exit()));

async function fail(error: unknown): Promise<void> {
  const isUsage = error instanceof UsageError;
  // A person who tries a hook command at a terminal still gets to see the mistake.
  if (command?.silent && !process.stdin.isTTY) {
    const { logFault } = await import('../ipc/faults.ts');
    return logFault(isUsage ? new RefusedInput(`paneline ${name}: ${error.message}`) : error);
  }
  console.error(`paneline: ${messageOf(error)}${isUsage ? await usageAdvice() : ''}`);
  process.exitCode = isUsage ? 2 : 1;
}

async function usageAdvice(): Promise<string> {
  const guess = (await import('./guess.ts')).guessMeaning(name, words);
  const { didYouMean } = await import('../text/closest.ts');
  return `${didYouMean(guess)}\nSee: paneline ${command ? `${name} ` : ''}--help`;
}

async function main(): Promise<void> {
  if (['--version', '-V', '-v'].includes(name)) return print(version);
  if (isHelp(name)) return print((await import('./help.ts')).generalHelp());
  if (!command) throw new UsageError(`there is no command "${name}"`);
  const input = parse(command);
  if (input.flags.help) return print((await import('./help.ts')).commandHelp(name, command));
  const [least, most] = command.args ?? [0, 0];
  if (input.args.length < least) throw new UsageError(`expected ${name} ${command.usage}`);
  if (input.args.length > most) throw new UsageError(`unexpected argument "${input.args[most]}"`);
  // Libraries fail in a folder that has been deleted, as a worktree often is.
  if (!hasWorkingFolder()) process.chdir('/');
  // A pane's PATH can lack the tmux that it runs in.
  process.env.PATH = [process.env.PATH, recordedVariable('PATH')].filter(Boolean).join(':');
  await (await command.load()).run(input, publicCommands());
}

function hasWorkingFolder(): boolean {
  try {
    return process.cwd() !== '';
  } catch {
    return false;
  }
}

function isHelp(word = ''): boolean {
  return ['help', '--help', '-h'].includes(word);
}

function parse(known: CliCommand): Input {
  try {
    const { values, positionals } = parseArgs({
      args: words,
      options: flagsOf(known),
      allowPositionals: true,
    });
    return { flags: values, args: positionals };
  } catch (error) {
    throw new UsageError(messageOf(error).split('. ')[0]);
  }
}
