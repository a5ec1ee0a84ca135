import { postNote } from '../inbox/post.ts';
import { STATES } from '../state/states.ts';
import { currentPane } from './context.ts';
import { type Input, UsageError } from './table.ts';

export function run({ args: [word, ...text] }: Input): void {
  const state = STATES.find((known) => known === word);
  if (!state) throw new UsageError(`STATE must be one of ${STATES.join(', ')}; not "${word}"`);
  // A script that signals must still run where there is no tmux.
  if (!process.env.TMUX) return;
  currentPane();
  postNote({ type: 'signal', signal: { state, text: text.join(' '), cwd: process.cwd() } }, process.pid);
}
