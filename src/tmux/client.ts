import { spawn, spawnSync } from 'node:child_process';
import { tmuxQuote } from '../text/quote.ts';
import { socketPath } from './server.ts';

export type Command = string[];

// tmux-continuum stops saving when it counts an extra process whose name starts with tmux.
const PROCESS_OPTIONS = { argv0: 'paneline-tmux', timeout: 5000 };

// Without this, tmux replaces non-ASCII output when the locale is unset.
const UTF8 = '-u';

/** Commands as one string, for tmux commands that take other commands. */
export function sequence(commands: Command[]): string {
  return commands.map((command) => command.map(tmuxQuote).join(' ')).join(' ; ');
}

/** Runs commands in one call and returns what they print. Throws tmux's message when one fails. */
export function tmux(...commands: Command[]): string {
  return tmuxOn(['-S', socketPath()], commands);
}

/** The same for the server that `flags` name. */
export function tmuxOn(flags: string[], commands: Command[]): string {
  const words = commands.flatMap((command) => [';', ...command.map((word) => word.replace(/;$/, '\\;'))]);
  const { error, status, stdout, stderr } = spawnSync('tmux', [UTF8, ...flags, ...words.slice(1)], {
    ...PROCESS_OPTIONS,
    encoding: 'utf8',
    maxBuffer: 64 << 20,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  if (error) throw new Error(`cannot run tmux: ${error.message}`);
  if (status !== 0) throw new Error(`tmux: ${stderr.trim()}`);
  return stdout.replace(/\n$/, '');
}

export function tryTmux(...commands: Command[]): string | undefined {
  try {
    return tmux(...commands);
  } catch {
    return undefined;
  }
}

/**
 * Runs any number of commands, of any size, without blocking. One that fails, as when its pane has just
 * closed, does not stop the rest. Resolves to false when the call timed out or could not start.
 */
export function sendToTmux(commands: Command[]): Promise<boolean> {
  return new Promise((resolve) => {
    const child = spawn('tmux', [UTF8, '-S', socketPath(), 'source-file', '-'], {
      ...PROCESS_OPTIONS,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    child.on('error', () => resolve(false));
    child.on('exit', () => resolve(!child.killed));
    child.stdin.on('error', () => {});
    child.stdin.end(commands.map((command) => `${sequence([command])}\n`).join(''));
  });
}
