import { spawn } from 'node:child_process';
import { CLIENT_NAME, type Command, DEADLINE_MS, sequence, UTF8 } from './client.ts';
import { socketPath } from './server.ts';

/**
 * A tmux client that waits for one batch of commands, of any size. A command that fails, as when its pane has
 * just closed, does not stop the rest. Started ahead of time, it takes the cost of a process off a badge's way.
 */
export class Sender {
  readonly #child = spawn('tmux', [UTF8, '-S', socketPath(), 'source-file', '-'], {
    argv0: CLIENT_NAME,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  readonly #ended = new Promise<boolean>((resolve) => {
    this.#child
      .on('error', () => resolve(false))
      .on('exit', (_, signal) => resolve(!signal && !this.#child.killed));
    this.#child.stdin.on('error', () => {});
  });

  get isWaiting(): boolean {
    return this.#child.exitCode === null && this.#child.signalCode === null;
  }

  /** Resolves to false when the call timed out or could not start. */
  send(commands: Command[]): Promise<boolean> {
    const timer = setTimeout(() => this.#child.kill(), DEADLINE_MS);
    this.#child.stdin.end(commands.map((command) => `${sequence([command])}\n`).join(''));
    return this.#ended.finally(() => clearTimeout(timer));
  }
}

export function sendToTmux(commands: Command[]): Promise<boolean> {
  return new Sender().send(commands);
}
