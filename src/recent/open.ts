import { knownServers, onePerSocket, onServer, serverOn } from '../ipc/servers.ts';
import { currentPanes } from '../ipc/snapshot.ts';
import { processes } from '../system/process/processes.ts';
import { listPanes, listPlaces } from '../tmux/panes.ts';
import { socketPath } from '../tmux/server.ts';
import { keyOf } from './conversations.ts';
import { launchedKey } from './launch.ts';

/** By its key, the place of each conversation that is open on any of the user's servers. */
export function openConversations(): Map<string, string> {
  const servers = onePerSocket([...knownServers(), serverOn(socketPath()) ?? []].flat());
  return new Map(servers.flatMap((server) => onServer(server, openOnServer)));
}

function openOnServer(): [key: string, place: string][] {
  const places = listPlaces();
  const records = currentPanes().filter(({ hasEnded }) => !hasEnded);
  return listPanes().flatMap(({ id, pid }) => {
    const inPane = records.filter((record) => record.id === id);
    const keys = inPane.some((record) => record.conversation ?? record.formerConversation)
      ? inPane.flatMap(({ agent, conversation }) => (conversation ? keyOf({ agent, id: conversation }) : []))
      : startingIn(pid);
    return keys.map((key): [string, string] => [key, places.get(id) ?? id]);
  });
}

// A window whose agent has failed holds only the shell that says so.
function startingIn(panePid: number): string[] {
  const key = launchedKey(panePid);
  return key && processes.childrenOf(panePid).length > 0 ? [key] : [];
}
