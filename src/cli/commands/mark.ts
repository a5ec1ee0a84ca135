import { post } from '../../ipc/post.ts';
import { currentViews } from '../../ipc/views.ts';
import { tryTmux } from '../../tmux/client.ts';
import { connect } from '../connect.ts';
import { type Input, UsageError } from '../input.ts';
import { paneId } from '../pane-argument.ts';

export async function run({ flags, args: [word] }: Input): Promise<void> {
  if (word !== 'read') throw new UsageError(`expected "read", not "${word}"`);
  const given = flags.pane === undefined ? undefined : paneId(flags.pane);
  await connect();
  // A key binding has no TMUX_PANE, and means the pane in view.
  const pane = given ?? process.env.TMUX_PANE ?? tryTmux(['display-message', '-p', '#{pane_id}']);
  if (!pane || !currentViews().some((view) => view.pane === pane))
    throw new Error(`there is no agent in ${pane ?? 'view'}. For a list, run: paneline status`);
  post({ type: 'markRead', pane });
}
