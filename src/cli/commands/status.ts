import { onePerSocket, registeredServers, selectServer } from '../../ipc/servers.ts';
import { checkedSettings } from '../../settings/checked-copy.ts';
import { byUrgency } from '../../state/view.ts';
import { reviveService, serversInScope } from '../connect.ts';
import { follow } from '../follow.ts';
import type { Input } from '../input.ts';
import { type LocatedView, stampOn, viewsOn } from '../located-views.ts';
import { print } from '../print.ts';
import { statusText } from '../status-text.ts';

export async function run({ flags }: Input): Promise<void> {
  const own = process.env.TMUX;
  for (const server of serversInScope()) {
    selectServer(server);
    await reviveService();
  }
  // A server that starts later is followed too.
  const servers = () => (own ? [own] : onePerSocket(registeredServers()));
  const format = flags.json ? JSON.stringify : await textFormat();
  const read = () => servers().flatMap(viewsOn).sort(byUrgency);
  let printed = read();
  print(format(printed));
  const printIfChanged = () => {
    const views = read();
    if (JSON.stringify(views) !== JSON.stringify(printed)) print(format(views));
    printed = views;
  };
  if (flags.follow) follow(() => servers().map(stampOn).join(), printIfChanged);
}

async function textFormat(): Promise<(views: LocatedView[]) => string> {
  const settings = checkedSettings() ?? (await import('../../settings/load.ts')).requireSettings();
  return (views) => statusText(views, settings);
}
