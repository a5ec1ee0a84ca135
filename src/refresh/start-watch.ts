import { spawn } from 'node:child_process';
import { logFault } from '../ipc/faults.ts';
import { scriptPath } from '../ipc/post.ts';
import { serviceRuns } from '../ipc/servers.ts';
import { setWatcher, type Watch, watcherOf, writeWatch } from '../repo/watches.ts';

/** Saves a watch, and sees to it that a process with this one's environment polls for it. */
export function startWatch(key: string, watch: Watch): void {
  // The watch goes first. A watcher that is ending gives up its place, and then looks for watches once more.
  writeWatch(key, watch);
  if (watch.dueAt === undefined || watcherOf(watch.account) || !serviceRuns()) return;
  // An agent waits for its hook's output to close, and may end the hook's whole process group.
  const watcher = spawn('/bin/sh', [scriptPath('launch'), 'refresh-repo', 'watch'], {
    cwd: '/',
    detached: true,
    stdio: 'ignore',
  });
  watcher.on('error', logFault).unref();
  if (watcher.pid) setWatcher(watch.account, watcher.pid);
}
