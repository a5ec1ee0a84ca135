import type { PresenceEvent } from '../../state/events.ts';
import type { Pane } from '../../state/pane.ts';
import { ancestry, type ProcessTable } from '../../system/process/table.ts';
import type { Store } from '../store.ts';
import { attempt, type Outside } from './outside.ts';

/** Ends the panes whose process is gone, and notices one that is suspended. `isDue` says which are worth reading, and `end` ends one. */
export function checkProcesses(
  store: Store,
  outside: Outside,
  isDue: (pane: Pane) => boolean,
  end: (pane: Pane) => void,
): void {
  const { processes } = outside;
  const at = outside.now();
  for (const pane of store.all()) {
    if (!processes.isRunning(pane.panePid)) store.dispatch(pane.key, { type: 'gone', at }, 'process');
    else if (!pane.hasEnded && pane.pid !== pane.panePid && !processes.isRunning(pane.pid)) end(pane);
  }
  // Only a full read finds a zombie, a reused pid or a suspension.
  const panes = store.all().filter((pane) => !pane.hasEnded && isDue(pane));
  const check = (read: ProcessTable['read']) => {
    for (const { key, pid, started } of panes) {
      // Another process may have taken the record while ps ran.
      const [pane, process] = [store.get(key), read(pid)];
      if (pane?.pid !== pid || pane.hasEnded) continue;
      if (process?.started !== started) end(pane);
      else store.dispatch(key, { type: 'suspended', suspended: process.suspended, at }, 'process');
    }
  };
  processes.readSoon(
    panes.map(({ pid }) => pid),
    check,
    outside.reportError,
  );
}

/**
 * Keeps the snapshot's panes whose process is still in them. Each start time is read anew: ps works that out
 * from the clock, which may have been set while no service ran.
 */
export function confirmProcesses(store: Store, outside: Outside): void {
  for (const { key, pid, panePid } of store.all().filter(({ hasEnded }) => !hasEnded)) {
    attempt(outside, () => {
      const line = ancestry(outside.processes, pid, outside.serverPid);
      const event: PresenceEvent =
        line[0] && line.at(-1)?.pid === panePid
          ? { type: 'processConfirmed', started: line[0].started }
          : { type: 'gone' };
      store.dispatch(key, { ...event, at: outside.now() }, 'process');
    });
  }
}
