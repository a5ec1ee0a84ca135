// A roster names the conversations that are live on one tmux server. It is kept true all along, since a
// server that is killed with its service leaves no time to write one.
import { utimesSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { onServer } from '../ipc/servers.ts';
import { text } from '../state/scalars.ts';
import { recentDir } from '../system/paths.ts';
import { namesIn, readJson, statFile } from '../system/read.ts';
import { makePrivateDir, writePrivate } from '../system/write.ts';
import { hash } from '../text/hash.ts';
import { tryTmux } from '../tmux/client.ts';
import { socketPath } from '../tmux/server.ts';

const VERSION = 1;

/** One life of a tmux server. `run` is its pid and its start, since pids repeat after a reboot. */
const Server = z.object({ host: text, socket: text, run: text });
export type Server = z.infer<typeof Server>;

const Roster = z.object({ version: z.literal(VERSION), server: Server, keys: z.array(text) });

export const rostersDir = (): string => join(recentDir(), 'rosters');

const fileOf = ({ host, socket, run }: Server) => join(rostersDir(), `${hash([host, socket, run])}.json`);
const read = (file: string) => Roster.safeParse(readJson(file)).data;

/** Undefined when none answers on this process's socket. */
export function presentServer(): Server | undefined {
  const run = tryTmux(['display-message', '-p', '#{pid} #{start_time}']);
  return run ? { host: hostname(), socket: socketPath(), run } : undefined;
}

export const loadRoster = (server: Server): string[] | undefined => read(fileOf(server))?.keys;

export function saveRoster(server: Server, keys: string[]): void {
  makePrivateDir(rostersDir());
  writePrivate(fileOf(server), JSON.stringify({ version: VERSION, server, keys }));
}

/** A roster's time tells which of several servers ended last. */
export function touchRoster(server: Server): void {
  if (statFile(fileOf(server))) utimesSync(fileOf(server), new Date(), new Date());
}

/**
 * The roster of the last server that ended on this socket, so that each of several servers gets its own
 * conversations back. For a socket that has had none, that of the last to end on this host.
 */
export function lastRoster(): string[] {
  const isHere = ({ socket }: Server) => Number(socket === socketPath());
  const rosters = namesIn(rostersDir()).flatMap((name) => {
    const file = join(rostersDir(), name);
    const roster = read(file);
    return roster?.server.host === hostname() ? { ...roster, at: statFile(file)?.mtimeMs ?? 0 } : [];
  });
  rosters.sort((a, b) => isHere(b.server) - isHere(a.server) || b.at - a.at);
  return rosters.find(({ server }) => hasEnded(server))?.keys ?? [];
}

function hasEnded({ socket, run }: Server): boolean {
  return onServer(`${socket},0,0`, presentServer)?.run !== run;
}
