import { onePerSocket, onServer, registeredServers, selectServer, serviceRuns } from '../../ipc/servers.ts';
import { currentViews, viewsFile } from '../../ipc/views.ts';
import type { ViewOnServer } from '../../state/view.ts';
import { byUrgency } from '../../state/view.ts';
import { fileStamp } from '../../system/read.ts';
import { socketOf } from '../../tmux/server.ts';
import { reviveService, serversInScope } from '../connect.ts';
import { follow } from '../follow.ts';
import type { Input } from '../input.ts';
import { print } from '../print.ts';

export async function run({ flags }: Input): Promise<void> {
  const own = process.env.TMUX;
  for (const server of serversInScope()) {
    selectServer(server);
    await reviveService();
  }
  // A server that starts later is followed too.
  const servers = () => (own ? [own] : onePerSocket(registeredServers()));
  const format = flags.json
    ? (views: ViewOnServer[]) => JSON.stringify(views)
    : (await import('../status-text.ts')).statusText;
  let printed = '';
  const show = () => {
    const views = servers().flatMap(viewsOn).sort(byUrgency);
    if (JSON.stringify(views) === printed) return;
    printed = JSON.stringify(views);
    print(format(views));
  };
  show();
  if (flags.follow) follow(() => servers().map(stampOn).join(), show);
}

function viewsOn(server: string): ViewOnServer[] {
  return onServer(server, currentViews).map(({ checkout, ...view }) => ({
    ...view,
    socket: socketOf(server),
  }));
}

function stampOn(server: string): string {
  return onServer(server, () => `${serviceRuns()} ${fileStamp(viewsFile())}`);
}
