// The service's folder beside the tmux socket, and its entry in the list of servers.
import { chmodSync, rmSync } from 'node:fs';
import { contained } from '../ipc/faults.ts';
import { serverEntry, serverOn } from '../ipc/servers.ts';
import { serversDir } from '../system/paths.ts';
import { isOwnFolder, namesIn, readText } from '../system/read.ts';
import { makePrivateDir, writePrivate } from '../system/write.ts';
import { runtimePath, serverPid, socketPath } from '../tmux/server.ts';

// The pids of sh/serve, which stays the same across upgrades, and of the tmux server.
const OWNER = `${process.ppid} ${serverPid()}\n`;

export function claimRuntimeFolder(): void {
  makePrivateDir(runtimePath());
  if (!isOwnFolder(runtimePath())) throw new Error(`${runtimePath()} is not this user's folder`);
  chmodSync(runtimePath(), 0o700);
  writePrivate(runtimePath('pid'), OWNER);
}

export function registerServer(): void {
  if (readText(serverEntry()) === `${process.env.TMUX}\n`) return;
  contained(() => {
    makePrivateDir(serversDir());
    writePrivate(serverEntry(), `${process.env.TMUX}\n`);
  });
}

/** False when the folder was deleted, and once a new server on the same socket has taken it over. */
export function ownsRuntimeFolder(): boolean {
  return readText(runtimePath('pid')) === OWNER;
}

/** False when another server answers on this one's socket. */
export function isServerOnSocket(): boolean {
  return (serverOn(socketPath()) ?? `,${serverPid()},0`).endsWith(`,${serverPid()},0`);
}

/** A server that was killed has left its logs. The inbox stays, since this server's hooks write there already. */
export function forgetEarlierServer(): void {
  const kept = ['pid', 'inbox', 'journal', 'stderr'];
  for (const name of namesIn(runtimePath()))
    if (!kept.includes(name)) rmSync(runtimePath(name), { recursive: true, force: true });
}

export function removeRuntimeFolder(): void {
  contained(() => rmSync(serverEntry(), { force: true }));
  rmSync(runtimePath(), { recursive: true, force: true, maxRetries: 3 });
}
