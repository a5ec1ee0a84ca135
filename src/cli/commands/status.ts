import { onePerSocket, onServer, registeredServers, selectServer } from '../../ipc/servers.ts';
import { currentPanes, serviceRuns, snapshotFile } from '../../ipc/snapshot.ts';
import { byUrgency, type View, viewOf } from '../../state/view.ts';
import { fileStamp } from '../../system/read.ts';
import { socketOf } from '../../tmux/server.ts';
import { reviveService, serversInScope } from '../connect.ts';
import { follow } from '../follow.ts';
import { print } from '../print.ts';
import type { Input } from '../table.ts';

/** Pane ids repeat between servers, so each agent comes with its server's socket. */
export type Status = View & { socket: string };

export async function run({ flags }: Input): Promise<void> {
  const own = process.env.TMUX;
  for (const server of serversInScope()) {
    selectServer(server);
    await reviveService();
  }
  // A server that starts later is followed too.
  const servers = () => (own ? [own] : onePerSocket(registeredServers()));
  const format = flags.json
    ? (statuses: Status[]) => JSON.stringify(statuses)
    : (await import('../status-text.ts')).statusText;
  let printed = '';
  const show = () => {
    const statuses = servers().flatMap(statusesOn).sort(byUrgency);
    if (JSON.stringify(statuses) === printed) return;
    printed = JSON.stringify(statuses);
    print(format(statuses));
  };
  show();
  if (flags.follow) follow(() => servers().map(stampOn).join(), show);
}

function statusesOn(server: string): Status[] {
  return onServer(server, currentPanes).map((pane) => ({ ...viewOf(pane), socket: socketOf(server) }));
}

function stampOn(server: string): string {
  return onServer(server, () => `${serviceRuns()} ${fileStamp(snapshotFile())}`);
}
