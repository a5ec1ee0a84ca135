import { selectServer } from '../ipc/servers.ts';
import { expandAt } from '../tmux/target.ts';
import { serversInScope } from './connect.ts';

export function currentPane(): string {
  const { TMUX, TMUX_PANE } = process.env;
  if (!TMUX || !TMUX_PANE) throw new Error('this works only inside a tmux pane');
  return TMUX_PANE;
}

/** The id of the pane that any tmux target names. Outside tmux, this chooses the server as `connect` does. */
export function paneId(target: unknown): string {
  const [server] = serversInScope();
  if (server) selectServer(server);
  return expandAt(`${target}`, '#{pane_id}');
}
