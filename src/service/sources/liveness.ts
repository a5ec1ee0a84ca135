import { contained, logFault } from '../../ipc/faults.ts';
import type { Pane } from '../../state/pane.ts';
import { ancestry, processes } from '../../system/process/processes.ts';
import { isRunning } from '../../system/process/running.ts';
import { serverPid } from '../../tmux/server.ts';
import type { Store } from '../store.ts';

/** Removes the panes whose process is gone. `closely` also finds zombies, reused pids and suspension. */
export function checkProcesses(store: Store, now: number, closely: (pane: Pane) => boolean): void {
  for (const { id, pid, root } of store.all())
    if (!isRunning(pid) || (root !== pid && !isRunning(root))) store.remove(id, 'process ended');
  const panes = store.all().filter(closely);
  const pids = panes.map(({ pid }) => pid);
  const check = (read: typeof processes.read) => {
    // Another process may have taken a pane while ps ran.
    for (const { id, pid, started } of panes.filter((pane) => store.get(pane.id)?.pid === pane.pid)) {
      const process = read(pid);
      if (process?.started !== started) store.remove(id, 'process ended');
      else store.dispatch(id, { type: 'suspended', suspended: process.suspended, at: now }, 'process');
    }
  };
  processes.readSoon(pids, check, logFault);
}

/**
 * A pane of the snapshot, if its process is still in it. Its start time is read anew: ps works that out from
 * the clock, which may have been set while no service ran.
 */
export function stillSeated(pane: Pane): Pane[] {
  const line = contained(() => ancestry(pane.pid, serverPid()));
  if (!line) return [pane];
  return line[0] && line.at(-1)?.pid === pane.root ? [{ ...pane, started: line[0].started }] : [];
}
