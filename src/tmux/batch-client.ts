import { spawn } from 'node:child_process';
import { CLIENT_NAME, type Command, DEADLINE_MS, sequence, UTF8 } from './client.ts';
import { socketPath } from './server.ts';

// A pane, a client or the server itself can go at any moment.
const TARGET_IS_GONE =
  /^(?:can't find|no such|no current|no server|server exited|error connecting|lost server)/;

/**
 * A tmux client that waits for one batch of commands, of any size. A command that fails, as when its pane has
 * just closed, does not stop the rest. Started ahead of time, it takes the cost of a process off a badge's way.
 */
export class BatchClient {
  readonly #child = spawn('tmux', [UTF8, '-S', socketPath(), 'source-file', '-'], {
    argv0: CLIENT_NAME,
    stdio: ['pipe', 'ignore', 'pipe'],
  });
  readonly #ended = new Promise<boolean>((resolve) => {
    this.#child
      .on('error', () => resolve(false))
      .on('exit', (_, signal) => resolve(!signal && !this.#child.killed));
  });
  readonly #onError: (error: Error) => void;

  constructor(onError: (error: Error) => void) {
    this.#onError = onError;
    this.#child.on('error', onError);
    // A client that has ended cannot be written to, and its end is reported by itself.
    this.#child.stdin.on('error', () => {});
    this.#child.stderr.setEncoding('utf8').on('data', (text: string) => {
      for (const line of text.split('\n'))
        if (line && !TARGET_IS_GONE.test(line)) onError(new Error(`tmux: ${line}`));
    });
  }

  get isWaiting(): boolean {
    return this.#child.exitCode === null && this.#child.signalCode === null;
  }

  /** Resolves to false when the call timed out or could not start. */
  send(commands: Command[]): Promise<boolean> {
    const timer = setTimeout(() => {
      this.#onError(new Error(`tmux did not answer within ${DEADLINE_MS / 1000} seconds`));
      this.#child.kill();
    }, DEADLINE_MS);
    this.#child.stdin.end(commands.map((command) => `${sequence([command])}\n`).join(''));
    return this.#ended.finally(() => clearTimeout(timer));
  }
}
