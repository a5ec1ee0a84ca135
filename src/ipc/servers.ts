// The tmux servers of this user on this host, beyond the one that a process is in.

import { rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { serversDir } from '../system/paths.ts';
import { isAlive } from '../system/process/processes.ts';
import { isOwnFolder, namesIn, readText } from '../system/read.ts';
import { tmuxOn, tryTmux } from '../tmux/client.ts';
import { own } from '../tmux/options.ts';
import { defaultSocket, serverPid, socketOf, socketPath } from '../tmux/server.ts';
import { RUNTIME_SUFFIX, runtimeFolder } from './runtime-files.ts';

// A home can be shared between hosts.
const hostSuffix = () => encodeURIComponent(`@${hostname()}`);

/** The file in which this server's service leaves its TMUX, for sh/broadcast and for commands outside tmux. */
export function serverEntry(): string {
  return join(serversDir(), `${encodeURIComponent(socketPath())}${hostSuffix()}`.slice(-200));
}

function entries(): { path: string; server: string }[] {
  return namesIn(serversDir()).map((name) => {
    const path = join(serversDir(), name);
    return { path, server: readText(path)?.trim() ?? '' };
  });
}

/** The TMUX of each server that a service has served. It may have ended, or be on another host. */
export function registeredServers(): string[] {
  return entries().map(({ server }) => server);
}

/** Those of them that run here. */
export function knownServers(): string[] {
  const isServed = (server: string) => claimOf(socketOf(server)).server === serverPid(server) && runs(server);
  const running = registeredServers().flatMap((server) =>
    isServed(server) ? server : (serverOn(socketOf(server)) ?? []),
  );
  return onePerSocket(running);
}

export function onePerSocket(servers: string[]): string[] {
  return [...new Map(servers.map((server) => [socketOf(server), server])).values()];
}

/** The TMUX of each server in tmux's own folder of sockets, whether paneline has been in it or not. */
export function namedServers(): string[] {
  const folder = dirname(defaultSocket());
  const sockets = namesIn(folder).filter((name) => !name.endsWith(RUNTIME_SUFFIX));
  return sockets.flatMap((name) => serverOn(join(folder, name)) ?? []);
}

/** A server's TMUX, or undefined when none answers on that socket. */
export function serverOn(socket: string): string | undefined {
  try {
    return `${socket},${tmuxOn(['-S', socket], [['display-message', '-p', '#{pid}']])},0`;
  } catch {
    return undefined;
  }
}

/** Every call to tmux, every file of the runtime folder and the forwarder find their server by this variable. */
export function selectServer(server: string): void {
  process.env.TMUX = server;
}

export function onServer<Result>(server: string, work: () => Result): Result {
  const before = process.env.TMUX ?? '';
  selectServer(server);
  try {
    return work();
  } finally {
    selectServer(before);
  }
}

/** Who has claimed a socket's runtime folder: the pids of sh/serve and of the tmux server. */
export function claimOf(socket: string): { supervisor: number; server: number } {
  const [supervisor, server] = readText(join(runtimeFolder(socket), 'pid'))?.split(' ') ?? [];
  return { supervisor: Number(supervisor), server: Number(server) };
}

export function serviceRuns(): boolean {
  const { supervisor, server } = claimOf(socketPath());
  if (isAlive(supervisor) && isAlive(server)) return true;
  // From a sandbox with a pid namespace neither process can be seen.
  return server === serverPid() && !isAlive(server) && Boolean(tryTmux(['show-options', '-sqv', own('pid')]));
}

/** Deletes what servers left behind that were killed along with their service. It holds conversations' text. */
export function removeLeftovers(): void {
  const ours = entries().filter(({ path }) => path.endsWith(hostSuffix()));
  const sockets = [socketPath(), defaultSocket(), ...ours.map(({ server }) => socketOf(server))];
  for (const folder of new Set(sockets.filter((socket) => socket.startsWith('/')).map(dirname))) {
    for (const name of namesIn(folder).filter((each) => each.endsWith(RUNTIME_SUFFIX))) {
      if (isLeftover(join(folder, name))) rmSync(join(folder, name), { recursive: true, force: true });
    }
  }
  for (const { path, server } of ours) if (!runs(server)) rmSync(path, { force: true });
}

function isLeftover(folder: string): boolean {
  const socket = folder.slice(0, -RUNTIME_SUFFIX.length);
  const { supervisor, server } = claimOf(socket);
  if (!isOwnFolder(folder) || (isAlive(supervisor) && isAlive(server))) return false;
  // A socket can lie among the user's own folders, so the name alone is not enough.
  return namesIn(folder).includes('journal') && !serverOn(socket);
}

const runs = (server: string) => isAlive(serverPid(server));
