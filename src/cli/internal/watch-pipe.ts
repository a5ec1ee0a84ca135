import type { Signal } from '../../ipc/messages.ts';
import { postIfServed } from '../../ipc/post.ts';
import { selectServer } from '../../ipc/servers.ts';
import { OscReader } from '../../signals/osc.ts';
import { OscScanner } from '../../signals/osc-scanner.ts';
import { isAlive } from '../../system/process/processes.ts';
import { tmux, tryTmux } from '../../tmux/client.ts';
import { own } from '../../tmux/options.ts';
import { reviveService } from '../connect.ts';
import type { Input } from '../input.ts';

const CHECK_MS = 500;

/** The far end of the pipe that `paneline watch` opens. It ends when the pipe does, or with the process `pid`. */
export async function run({ args: [pane = '', server = '', pid] }: Input): Promise<void> {
  selectServer(server);
  process.env.TMUX_PANE = pane;
  tmux(['set-option', '-p', '-t', pane, own('watcher'), `${process.pid}`]);
  const isOver = () => pid !== undefined && !isAlive(Number(pid));
  const timer = pid && setInterval(() => isOver() && tryTmux(['pipe-pane', '-t', pane]), CHECK_MS);
  const [scanner, reader] = [new OscScanner(), new OscReader()];
  let last: Signal | undefined;
  for await (const bytes of process.stdin) {
    // Of a burst only the outcome is sent, so that a flood of sequences starts no flood of processes.
    const signals = scanner.scan(bytes).flatMap((body) => reader.read(body) ?? []);
    if (signals.length === 0) continue;
    const signal = {
      ...signals.findLast(({ state }) => state),
      tokens: signals.findLast(({ tokens }) => tokens)?.tokens,
    };
    const repeatsProgress = signal.state === 'working' && JSON.stringify(signal) === JSON.stringify(last);
    if (!repeatsProgress) await send({ ...signal, fromOutput: true });
    last = signal;
  }
  clearInterval(timer);
  // What a command has finished with outlives it.
  const isOutcome = isOver() && (last?.state === 'done' || last?.state === 'error');
  if (last && !isOutcome) await send({ state: 'clear' });
}

// A service that has died is started again, and one that was uninstalled is not.
async function send(signal: Signal): Promise<void> {
  await reviveService();
  postIfServed({ type: 'signal', signal });
}
