import type { Signal } from '../../ipc/messages.ts';
import { post } from '../../ipc/post.ts';
import { selectServer } from '../../ipc/servers.ts';
import { OscReader } from '../../signals/osc.ts';
import { OscScanner } from '../../signals/osc-scanner.ts';
import { tmux } from '../../tmux/client.ts';
import { own } from '../../tmux/options.ts';
import type { Input } from '../input.ts';

/** The far end of the pipe that `paneline watch` opens. It ends when the pipe does. */
export async function run({ args: [pane = '', server = ''] }: Input): Promise<void> {
  selectServer(server);
  process.env.TMUX_PANE = pane;
  tmux(['set-option', '-p', '-t', pane, own('watcher'), `${process.pid}`]);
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
    if (!repeatsProgress) post({ type: 'signal', signal: { ...signal, fromOutput: true } });
    last = signal;
  }
  if (last) post({ type: 'signal', signal: { state: 'clear' } });
}
