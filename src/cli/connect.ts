// Finds the tmux servers that a command is about, and sees that their services run.

import { existsSync } from 'node:fs';
import { runtimePath } from '../ipc/runtime-files.ts';
import { knownServers, removeLeftovers, selectServer, serviceRuns } from '../ipc/servers.ts';
import { viewsFile } from '../ipc/views.ts';
import { fileStamp } from '../system/read.ts';
import { readOwnOption } from '../tmux/read-options.ts';
import { defaultSocket, socketOf } from '../tmux/server.ts';

/** The server that this command is in. Outside tmux, every one that paneline knows, the default one first. */
export function serversInScope(): string[] {
  removeLeftovers();
  if (process.env.TMUX) return [process.env.TMUX];
  const isDefault = (server: string) => Number(socketOf(server) === defaultSocket());
  return knownServers().sort((a, b) => isDefault(b) - isDefault(a));
}

/** For a command that is about one server: chooses it, and sees that its service runs. */
export async function connect(): Promise<void> {
  const [server] = serversInScope();
  if (server) selectServer(server);
  await reviveService();
}

/** Starts the service again if it has died, so that a command does not report that there are no agents. */
export async function reviveService(): Promise<void> {
  if (serviceRuns() && [runtimePath('snapshot.json'), viewsFile()].every(existsSync)) return;
  if (!readOwnOption('sh')) return;
  const [{ post }, { waitFor }] = await Promise.all([import('../ipc/post.ts'), import('../system/wait.ts')]);
  const stale = fileStamp(viewsFile());
  post({ type: 'wake' });
  await waitFor(() => serviceRuns() && (fileStamp(viewsFile()) ?? stale) !== stale, 3000);
}
