import { decodeQueue, nextInRound } from '../../state/round.ts';
import { tmux, tryTmux } from '../../tmux/client.ts';
import { listClients } from '../../tmux/clients.ts';
import { jump } from '../../tmux/jump.ts';
import { own } from '../../tmux/options.ts';
import type { Input } from '../input.ts';
import { paneId } from '../pane-argument.ts';
import { print } from '../print.ts';

const NOBODY = 'No other agent needs you.';

// A key runs this command, so it loads no more than it must.
const connect = async () => (await import('../connect.ts')).connect();

export async function run({ flags }: Input): Promise<void> {
  const name = flags.client ? `${flags.client}` : undefined;
  const findClient = () => listClients().find((each) => !name || each.name === name);
  if (!process.env.TMUX) await connect();
  if (flags.to) return void tmux(...jump(paneId(flags.to), name));
  let client = findClient();
  if (client && client.queue === undefined) client = await connect().then(findClient);
  if (!client) throw new Error(name ? `there is no tmux client "${name}"` : 'no client is attached to tmux');
  const next = nextInRound(decodeQueue(client.queue ?? ''), client.pane, client.round);
  if (next) tmux(['set-option', '-g', own('round'), next.round.join(' ')], ...jump(next.pane, client.name));
  else if (name) tryTmux(['display-message', NOBODY]);
  else print(NOBODY);
}
