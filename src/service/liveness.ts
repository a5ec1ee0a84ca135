import type { Pane } from '../state/pane.ts';
import { processes } from '../system/processes.ts';
import { isRunning } from '../system/running.ts';
import type { Store } from './store.ts';

/** Removes the panes whose process is gone. `closely` also finds zombies, reused pids and suspension. */
export function checkProcesses(store: Store, now: number, closely: (pane: Pane) => boolean): void {
  for (const pane of store.all()) {
    const isAlive = isRunning(pane.pid) && (pane.root === pane.pid || isRunning(pane.root));
    if (isAlive && !closely(pane)) continue;
    const process = isAlive ? processes.read(pane.pid) : undefined;
    if (process?.started !== pane.started) store.remove(pane.id, 'process ended');
    else store.dispatch(pane.id, { type: 'suspended', suspended: process.suspended, at: now }, 'process');
  }
}
