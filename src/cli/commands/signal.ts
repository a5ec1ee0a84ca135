import { post } from '../../ipc/post.ts';
import { STATES } from '../../state/states.ts';
import { processes } from '../../system/process/processes.ts';
import type { Input } from '../input.ts';
import { UsageError } from '../input.ts';
import { currentPane } from '../pane-argument.ts';

export function run({ args: [word, ...text] }: Input): void {
  const state = STATES.find((known) => known === word);
  if (!state) throw new UsageError(`STATE must be one of ${STATES.join(', ')}; not "${word}"`);
  // A script that signals must still run where there is no tmux.
  if (!process.env.TMUX) return;
  currentPane();
  // In a script, the state lasts as long as the script's process group. Typed at a prompt, this command is a
  // group of its own and ends at once, so the service follows the shell instead.
  const job = processes.read(process.pid)?.group;
  const shell = job === process.pid ? process.ppid : undefined;
  const signal = { state, text: text.join(' '), cwd: process.cwd(), shell };
  post({ type: 'signal', signal }, { pid: shell ? undefined : job });
}
