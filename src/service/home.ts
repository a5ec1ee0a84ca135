// The service's folder beside the tmux socket, and its entry in the list of servers.
import { chmodSync, lstatSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { serversDir } from '../system/paths.ts';
import { readText, statFile } from '../system/read.ts';
import { makePrivateDir, writePrivate } from '../system/write.ts';
import { livePath, serverPid, socketPath } from '../tmux/server.ts';
import { contained } from './faults.ts';

// The pids of sh/serve, which stays the same across upgrades, and of the tmux server.
const OWNER = `${process.ppid} ${serverPid()}\n`;

export function claimHome(): void {
  makePrivateDir(livePath());
  const stats = lstatSync(livePath());
  if (!stats.isDirectory() || stats.uid !== process.getuid?.())
    throw new Error(`${livePath()} is not this user's folder`);
  chmodSync(livePath(), 0o700);
  writePrivate(livePath('pid'), OWNER);
  contained(() => writePrivate(serverEntry(), `${process.env.TMUX}\n`));
}

export function homeIsIntact(): boolean {
  return statFile(livePath('pid')) !== undefined && statFile(livePath('journal')) !== undefined;
}

/** False once a new server on the same socket has taken the folder over. */
export function ownsHome(): boolean {
  return readText(livePath('pid')) === OWNER;
}

export function removeHome(): void {
  rmSync(serverEntry(), { force: true });
  rmSync(livePath(), { recursive: true, force: true, maxRetries: 3 });
}

// A home can be shared between hosts.
function serverEntry(): string {
  return join(serversDir(), encodeURIComponent(`${socketPath()}@${hostname()}`).slice(-200));
}
