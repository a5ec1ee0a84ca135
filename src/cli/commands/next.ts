import { currentPanes } from '../../ipc/snapshot.ts';
import { nextInRound } from '../../state/round.ts';
import { waitingViews } from '../../state/view.ts';
import { tmux, tryTmux } from '../../tmux/client.ts';
import { listClients } from '../../tmux/clients.ts';
import { jump } from '../../tmux/jump.ts';
import { own } from '../../tmux/options.ts';
import { connect, paneId } from '../connect.ts';
import type { Input } from '../input.ts';
import { print } from '../print.ts';

const NOBODY = 'No other agent needs you.';

export async function run({ flags }: Input): Promise<void> {
  const name = flags.client ? `${flags.client}` : undefined;
  await connect();
  if (flags.to) return void tmux(...jump(paneId(flags.to), name));
  const client = listClients().find((each) => !name || each.name === name);
  if (!client) throw new Error(name ? `there is no tmux client "${name}"` : 'no client is attached to tmux');
  const next = nextInRound(waitingViews(currentPanes()), client.pane, client.round);
  if (next) tmux(['set-option', '-g', own('round'), next.round.join(' ')], ...jump(next.pane, client.name));
  else if (name) tryTmux(['display-message', NOBODY]);
  else print(NOBODY);
}
