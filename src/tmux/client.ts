import { spawnSync } from 'node:child_process';
import { tmuxQuote } from '../text/quote.ts';
import { socketPath } from './server.ts';

export type Command = string[];

// tmux-continuum stops saving when it counts an extra process whose name starts with tmux.
export const CLIENT_NAME = 'paneline-tmux';

export const DEADLINE_MS = 5000;

// Without this, tmux replaces non-ASCII output when the locale is unset.
export const UTF8 = '-u';

/** Commands as one string, for tmux commands that take other commands. */
export function sequence(commands: Command[]): string {
  return commands.map((command) => command.map(tmuxQuote).join(' ')).join(' ; ');
}

/** Runs commands in one call and returns what they print. Throws tmux's message when one fails. */
export function tmux(...commands: Command[]): string {
  return tmuxOn(['-S', socketPath()], commands);
}

/** The same for the server that `flags` name. */
export function tmuxOn(flags: string[], commands: Command[], cwd?: string): string {
  const words = commands.flatMap((command) => [';', ...command.map((word) => word.replace(/;$/, '\\;'))]);
  const { error, status, stdout, stderr } = spawnSync('tmux', [UTF8, ...flags, ...words.slice(1)], {
    argv0: CLIENT_NAME,
    cwd,
    timeout: DEADLINE_MS,
    encoding: 'utf8',
    maxBuffer: 64 << 20,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  if (error) throw new Error(`cannot run tmux: ${error.message}`);
  if (status !== 0) throw new Error(`tmux: ${stderr.trim()}`);
  return withPlainDollars(stdout.replace(/\n$/, ''), flags, commands);
}

const ESCAPED_DOLLAR = /\\(\$[a-zA-Z_{])/g;
const DOLLAR_PROBE = [['display-message', '-p', '$a']];

// tmux 3.4 alone prints a backslash before a dollar sign. It is asked only when that could matter.
function withPlainDollars(output: string, flags: string[], commands: Command[]): string {
  if (commands === DOLLAR_PROBE || output.search(ESCAPED_DOLLAR) < 0) return output;
  return tmuxOn(flags, DOLLAR_PROBE) === '$a' ? output : output.replace(ESCAPED_DOLLAR, '$1');
}

export function tryTmux(...commands: Command[]): string | undefined {
  try {
    return tmux(...commands);
  } catch {
    return undefined;
  }
}
