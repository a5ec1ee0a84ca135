// What a command line that was refused was probably meant to say.
import { parseArgs } from 'node:util';
import { closest } from '../text/closest.ts';
import { type CliCommand, flagsOf, type Values } from './command.ts';
import { findCommand, publicCommands } from './table.ts';
import { splitList, wordsOf } from './values.ts';

// What other tools call them. By its spelling alone, "install" would lead to uninstall.
const SYNONYMS = new Map([
  ['install', 'setup'],
  ['init', 'setup'],
  ['list', 'status'],
  ['ls', 'status'],
  ['read', 'mark read'],
  ['unread', 'mark unread'],
  ['remove', 'uninstall'],
  ['version', '--version'],
]);

export function guessMeaning(name: string, words: string[]): string | undefined {
  const command = findCommand(name);
  return command ? guessWord(command, words) : guessCommand(name);
}

function guessCommand(typed: string): string | undefined {
  const known = [...publicCommands().map(([name]) => name), 'help', ...SYNONYMS.keys()];
  const guess = closest(typed.replace(/^-+/, ''), known);
  return guess && (SYNONYMS.get(guess) ?? guess);
}

function guessWord(command: CliCommand, args: string[]): string | undefined {
  const options = flagsOf(command);
  const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true });
  const guessFlag = (typed: string) => closest(typed, Object.keys(options))?.replace(/^/, '--');
  const ofFlags = tokens.map((token) => {
    if (token.kind !== 'option') return undefined;
    const flag = Object.hasOwn(options, token.name) ? options[token.name] : undefined;
    if (flag) return guessValue(token.value ?? '', flag);
    // With one dash, a long flag is read as a row of short ones.
    return guessFlag(token.rawName.startsWith('--') ? token.name : (args[token.index] ?? '').slice(1));
  });
  const [first = ''] = positionals;
  return (
    ofFlags.find(Boolean) ?? (wordsOf(command).length > 0 ? guessValue(first, command) : guessFlag(first))
  );
}

function guessValue(typed: string, values: Values): string | undefined {
  const known = wordsOf(values);
  const unknown = splitList(typed).find((word) => !known.includes(word));
  return unknown && closest(unknown, known);
}
