// Brings running tmux servers in line, since they read their config only when they start.

import { existsSync, rmSync } from 'node:fs';
import { post } from '../ipc/post.ts';
import { runtimeFolder } from '../ipc/runtime-files.ts';
import {
  knownServers,
  namedServers,
  onePerSocket,
  onServer,
  registeredServers,
  selectServer,
  serverOn,
} from '../ipc/servers.ts';
import { isOwnFolder } from '../system/read.ts';
import { waitFor } from '../system/wait.ts';
import { tryTmux } from '../tmux/client.ts';
import { ownValue } from '../tmux/options.ts';
import { readOwnOption } from '../tmux/read-options.ts';
import { socketOf, socketPath } from '../tmux/server.ts';
import { tmuxTarget } from './tmux-config.ts';
import { isSameFile } from './user-file.ts';

const PATIENCE_MS = 8000;

export function serverRuns(): boolean {
  return tryTmux(['list-sessions']) !== undefined;
}

export function isLoaded(): boolean {
  return tryTmux(['display-message', '-p', ownValue('loaded')]) === '1';
}

/** The server that this command is in or the default one, and any other that was not given a config of its own. */
export function serversToLoad(): string[] {
  const current = serverOn(socketPath());
  const others = [...namedServers(), ...knownServers()].filter((server) =>
    onServer(server, readsUsualConfig),
  );
  return onePerSocket([...(current ? [current] : []), ...others]);
}

// tmux lists only the files that were there when it started.
function readsUsualConfig(): boolean {
  const files = tryTmux(['display-message', '-p', '#{config_files}'])?.split(',') ?? [];
  const ofUser = files.filter((file) => file && !file.endsWith('/etc/tmux.conf'));
  // Oh my tmux! reads the local file, which setup edits, from its main one.
  const usual = tmuxTarget().path.replace(/\.local$/, '');
  return ofUser.length === 0 || ofUser.some((file) => isSameFile(file, usual));
}

/** Returns whether the bar came up. */
export async function loadIntoServer(): Promise<boolean> {
  post({ type: 'load' });
  return (await waitFor(isLoaded, PATIENCE_MS)) ?? false;
}

export async function unloadFromServers(): Promise<void> {
  const sockets = [socketPath(), ...[...registeredServers(), ...namedServers()].map(socketOf)];
  for (const server of [...new Set(sockets)].flatMap((socket) => serverOn(socket) ?? [])) {
    selectServer(server);
    if (readOwnOption('sh')) await unloadFromServer();
  }
}

async function unloadFromServer(): Promise<void> {
  post({ type: 'unload' });
  if (await waitFor(() => !existsSync(runtimeFolder()), PATIENCE_MS)) return;
  // The service cannot start, or is stopped.
  await (await import('../service/install/installer.ts')).removeFromTmux();
  if (isOwnFolder(runtimeFolder())) rmSync(runtimeFolder(), { recursive: true, force: true });
}
