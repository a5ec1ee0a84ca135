import { post } from '../../ipc/post.ts';
import { currentViews } from '../../ipc/views.ts';
import { isBlocked } from '../../state/states.ts';
import { tryTmux } from '../../tmux/client.ts';
import { connect } from '../connect.ts';
import { type Input, UsageError } from '../input.ts';
import { paneId } from '../pane-argument.ts';
import { print } from '../print.ts';

const STILL_OPEN = 'This agent has an open dialog, which stays until you answer it.';

export async function run({ flags, args: [word] }: Input): Promise<void> {
  if (word !== 'read' && word !== 'unread')
    throw new UsageError(`expected "read" or "unread", not "${word}"`);
  const isKeyBinding = Boolean(process.env.TMUX && !process.env.TMUX_PANE);
  await connect();
  const pane = flags.pane === undefined ? ownPane() : paneId(flags.pane);
  const view = currentViews().find((each) => each.pane === pane);
  if (!view) throw new Error(`there is no agent in ${pane ?? 'view'}. For a list, run: paneline status`);
  post({ type: word === 'read' ? 'markRead' : 'markUnread', pane: view.pane });
  if (!isBlocked(view.state)) return;
  // What a key binding prints would cover the dialog, and take its keys.
  if (isKeyBinding) tryTmux(['display-message', STILL_OPEN]);
  else print(STILL_OPEN);
}

// A key binding has no TMUX_PANE, and means the pane in view.
function ownPane(): string | undefined {
  return process.env.TMUX_PANE || tryTmux(['display-message', '-p', '#{pane_id}']);
}
