// What commands need from their surroundings, with the error for when it is not there.

import { existsSync } from 'node:fs';
import { knownServers, removeLeftovers, selectServer } from '../ipc/servers.ts';
import { serviceRuns, snapshotFile } from '../ipc/snapshot.ts';
import { fileStamp } from '../system/read.ts';
import { readOwnOption } from '../tmux/read-options.ts';
import { defaultSocket, socketOf } from '../tmux/server.ts';
import { UsageError } from './input.ts';

export function currentPane(): string {
  const { TMUX, TMUX_PANE } = process.env;
  if (!TMUX || !TMUX_PANE) throw new Error('this works only inside a tmux pane');
  return TMUX_PANE;
}

/** A bare number is taken as a pane id too, since `%` is easy to leave out. */
export function paneId(word: unknown): string {
  if (!/^%?\d+$/.test(`${word}`)) throw new UsageError(`expected a pane id such as %3, not "${word}"`);
  return `%${`${word}`.replace('%', '')}`;
}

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
  if (serviceRuns() && existsSync(snapshotFile())) return;
  if (!readOwnOption('sh')) return;
  const [{ post }, { waitFor }] = await Promise.all([import('../ipc/post.ts'), import('../system/wait.ts')]);
  const stale = fileStamp(snapshotFile());
  post({ type: 'wake' });
  await waitFor(() => serviceRuns() && (fileStamp(snapshotFile()) ?? stale) !== stale, 3000);
}
