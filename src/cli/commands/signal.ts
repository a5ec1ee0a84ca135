import { postNote } from '../../ipc/post.ts';
import { STATES } from '../../state/states.ts';
import { processes } from '../../system/process/processes.ts';
import { currentPane } from '../connect.ts';
import { type Input, UsageError } from '../table.ts';

export function run({ args: [word, ...text] }: Input): void {
  const state = STATES.find((known) => known === word);
  if (!state) throw new UsageError(`STATE must be one of ${STATES.join(', ')}; not "${word}"`);
  // A script that signals must still run where there is no tmux.
  if (!process.env.TMUX) return;
  currentPane();
  // Typed at a prompt, this command is a job of its own, and stands for no longer one.
  const job = processes.read(process.pid)?.group;
  const shell = job === process.pid ? process.ppid : undefined;
  const signal = { state, text: text.join(' '), cwd: process.cwd(), shell };
  postNote({ type: 'signal', signal }, shell ? undefined : job);
}
