// The service's claim on the runtime folder, and its entry in the list of servers.

import { chmodSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { contained } from '../ipc/faults.ts';
import type { RuntimeFile } from '../ipc/runtime-files.ts';
import { runtimeFolder, runtimePath } from '../ipc/runtime-files.ts';
import { serverEntry, serverOn } from '../ipc/servers.ts';
import { readSnapshot, snapshotFile } from '../ipc/snapshot.ts';
import { viewsFile } from '../ipc/views.ts';
import { configHomesFile } from '../settings/files.ts';
import type { Pane } from '../state/pane.ts';
import { serversDir } from '../system/paths.ts';
import { isOwnFolder, namesIn, readText, statFile } from '../system/read.ts';
import { makePrivateDir, writePrivate } from '../system/write.ts';
import { serverPid, socketPath } from '../tmux/server.ts';

// The pids of sh/serve, which stays the same across upgrades, and of the tmux server.
const CLAIM = `${process.ppid} ${serverPid()}\n`;

export function claimRuntimeFolder(): void {
  makePrivateDir(runtimeFolder());
  if (!isOwnFolder(runtimeFolder())) throw new Error(`${runtimeFolder()} is not this user's folder`);
  chmodSync(runtimeFolder(), 0o700);
  writePrivate(runtimePath('pid'), CLAIM);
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
  return readText(runtimePath('pid')) === CLAIM;
}

/** False when another server answers on this one's socket. */
export function isServerOnSocket(): boolean {
  const answering = serverOn(socketPath());
  return !answering || serverPid(answering) === serverPid();
}

export function runtimeFolderIsIntact(): boolean {
  return ownsRuntimeFolder() && [snapshotFile(), viewsFile(), configHomesFile()].every(statFile);
}

/** The panes that this server's last service knew. What a server that was killed has left is deleted. */
export function takeOverPanes(): Pane[] {
  const snapshot = readSnapshot();
  if (!snapshot || snapshot.server === serverPid()) return snapshot?.panes ?? [];
  // This server's scripts are using these already.
  const kept: string[] = ['pid', 'inbox', 'journal', 'stderr'] satisfies RuntimeFile[];
  for (const name of namesIn(runtimeFolder()))
    if (!kept.includes(name)) rmSync(join(runtimeFolder(), name), { recursive: true, force: true });
  return [];
}

export function removeRuntimeFolder(): void {
  contained(() => rmSync(serverEntry(), { force: true }));
  rmSync(runtimeFolder(), { recursive: true, force: true, maxRetries: 3 });
}
