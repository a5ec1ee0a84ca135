import { decodeQueue, nextInRound } from '../../state/round.ts';
import { tmux, tryTmux } from '../../tmux/client.ts';
import { type Client, listClients } from '../../tmux/clients.ts';
import { jump } from '../../tmux/jump.ts';
import { own } from '../../tmux/options.ts';
import { expandAt } from '../../tmux/target.ts';
import { connect } from '../connect.ts';
import type { Input } from '../input.ts';
import { print } from '../print.ts';

const NOBODY = 'No other agent needs you.';

export async function run({ flags }: Input): Promise<void> {
  const name = flags.client ? `${flags.client}` : undefined;
  const findClient = () => listClients().find((each) => !name || each.name === name);
  if (!process.env.TMUX) await connect();
  if (flags.to !== undefined) return void tmux(...jump(expandAt(`${flags.to}`, '#{pane_id}'), name));
  let client = findClient();
  if (client && client.queue === undefined) client = await connect().then(findClient);
  if (!client) throw new Error(name ? `there is no tmux client "${name}"` : 'no client is attached to tmux');
  if (moveOn(client)) return;
  if (name) tryTmux(['display-message', NOBODY]);
  else print(NOBODY);
}

/** Returns whether there was anywhere to go. */
function moveOn({ name, pane, queue = '', round }: Client): boolean {
  const next = nextInRound(decodeQueue(queue), pane, round);
  if (!next) return false;
  const commands = [['set-option', '-g', own('round'), next.round.join(' ')], ...jump(next.pane, name)];
  // The pane where the round began may have been closed since.
  const isWayBack = next.round.length === 0;
  return (isWayBack ? tryTmux : tmux)(...commands) !== undefined;
}
