// Which panes' pull requests are being polled, and by which process. The files last as long as the tmux server.
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { runtimeFolder, runtimePath } from '../ipc/runtime-files.ts';
import { isAlive } from '../system/process/processes.ts';
import { namesIn, readJson, readText } from '../system/read.ts';
import { writePrivate } from '../system/write.ts';

/** How a pane's pull request was last looked up, and when it is to be again. */
const Watch = z.object({
  /** Only a watcher with this `accountId` polls for it. */
  account: z.string(),
  branch: z.string(),
  api: z.optional(z.object({ host: z.string(), url: z.string() })),
  /** The id of the failed check that the pane has been told of. */
  failure: z.optional(z.string()),
  since: z.number(),
  /** Undefined once there is nothing to wait for. */
  dueAt: z.optional(z.number()),
});
export type Watch = z.infer<typeof Watch>;

export interface OpenWatch {
  key: string;
  watch: Watch;
  dueAt: number;
}

const folder = (): string => runtimePath('watches');
const watcherFile = (account: string): string => `${account}.pid`;

export function readWatch(key: string): Watch | undefined {
  return Watch.safeParse(readJson(join(folder(), key))).data;
}

export function writeWatch(key: string, watch: Watch): void {
  write(key, JSON.stringify(watch));
}

export function removeWatch(key: string): void {
  rmSync(join(folder(), key), { force: true });
}

/** Those of an account that still wait for something, with the soonest first. */
export function openWatches(account: string): OpenWatch[] {
  const open = namesIn(folder()).flatMap((key) => {
    const watch = readWatch(key);
    return watch?.account === account && watch.dueAt !== undefined ? { key, watch, dueAt: watch.dueAt } : [];
  });
  return open.sort((a, b) => a.dueAt - b.dueAt);
}

/** The pid of the process that polls for an account, if one runs. */
export function watcherOf(account: string): number | undefined {
  const pid = Number(readText(join(folder(), watcherFile(account))));
  return isAlive(pid) ? pid : undefined;
}

export function setWatcher(account: string, pid: number): void {
  write(watcherFile(account), `${pid}`);
}

export function unsetWatcher(account: string): void {
  rmSync(join(folder(), watcherFile(account)), { force: true });
}

/** When the poll was due that a pane waits for and no process is going to make. 0 if none was ever planned. */
export function abandonedPoll(key: string, showsPending: boolean): number | undefined {
  const watch = readWatch(key);
  if (!watch) return showsPending ? 0 : undefined;
  return watcherOf(watch.account) ? undefined : watch.dueAt;
}

function write(name: string, text: string): void {
  // A lookup can outlast an uninstall, and must then leave nothing behind.
  if (!existsSync(runtimeFolder())) return;
  mkdirSync(folder(), { recursive: true, mode: 0o700 });
  writePrivate(join(folder(), name), text);
}
