// Has tmux run the same commands again and again for one client. A process for each round would cost several
// times as much as the commands do.
import { spawn } from 'node:child_process';
import { CLIENT_NAME, type Command, sequence, UTF8 } from './client.ts';
import { both, same } from './format.ts';
import { SERVICE_RUNS } from './options.ts';
import { socketPath } from './server.ts';

export interface Rounds {
  count: number;
  intervalMs: number;
}

/**
 * Calls `onRound` with what each round prints, the first at once. Resolves after the last. It cannot be
 * stopped, since tmux never frees a client that is killed while it waits.
 */
export function poll(
  commands: Command[],
  { count, intervalMs }: Rounds,
  onRound: (output: string) => void,
): Promise<void> {
  // Random, so that no screen can hold it.
  const end = `end${Math.random()}`;
  // A waiting client would keep the server from exiting after its last session.
  const isWanted = both('#{S:1}', same(SERVICE_RUNS, process.pid));
  const line = (...each: Command[]) => `${sequence([['if-shell', '-F', isWanted, sequence(each)]])}\n`;
  // A command that fails, as when its pane has closed, skips the rest of its line.
  const round = line(...commands) + line(['display-message', '-p', end]);
  const pause = line(['run-shell', '-d', `${intervalMs / 1000}`]);
  const child = spawn('tmux', [UTF8, '-S', socketPath(), 'source-file', '-'], {
    argv0: CLIENT_NAME,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  child.stdin.on('error', () => {}).end((round + pause).repeat(count));
  let pending = '';
  child.stdout.setEncoding('utf8').on('data', (text: string) => {
    const rounds = (pending + text).split(`${end}\n`);
    pending = rounds.pop() ?? '';
    // After a delay only the newest is still true.
    if (rounds.length > 0) onRound(rounds.at(-1) ?? '');
  });
  return new Promise((resolve) => child.on('error', () => resolve()).on('close', () => resolve()));
}
