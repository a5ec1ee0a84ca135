import type { PresenceEvent } from '../../state/events.ts';
import type { Pane } from '../../state/pane.ts';
import { isMidTurn } from '../../state/states.ts';
import { ancestry, type ProcessTable } from '../../system/process/table.ts';
import type { Store } from '../store.ts';
import { attempt, type Outside } from './outside.ts';

/** Ends the panes whose process is gone, and notices one that is suspended. */
export function checkProcesses(store: Store, outside: Outside, isSlowTick: boolean): void {
  const { processes } = outside;
  const at = outside.now();
  for (const { id, pid, panePid } of store.all()) {
    const runs = processes.isRunning(pid) && (panePid === pid || processes.isRunning(panePid));
    if (!runs) store.dispatch(id, { type: 'gone', at }, 'process');
  }
  // Only a full read finds a zombie, a reused pid or a suspension.
  const panes = store.all().filter((pane) => isDueForRead(pane, processes, isSlowTick));
  const check = (read: ProcessTable['read']) => {
    // Another process may have taken a pane while ps ran.
    for (const { id, pid, started } of panes.filter((pane) => store.get(pane.id)?.pid === pane.pid)) {
      const process = read(pid);
      if (process?.started !== started) store.dispatch(id, { type: 'gone', at }, 'process');
      else store.dispatch(id, { type: 'suspended', suspended: process.suspended, at }, 'process');
    }
  };
  processes.readSoon(
    panes.map(({ pid }) => pid),
    check,
    outside.reportError,
  );
}

function isDueForRead(
  { state, activity }: Pane,
  { readsAreFree }: ProcessTable,
  isSlowTick: boolean,
): boolean {
  const mayChangeSoon = isMidTurn(state) || activity.suspended;
  return readsAreFree ? mayChangeSoon || isSlowTick : mayChangeSoon && isSlowTick;
}

/**
 * Keeps the snapshot's panes whose process is still in them. Each start time is read anew: ps works that out
 * from the clock, which may have been set while no service ran.
 */
export function confirmProcesses(store: Store, outside: Outside): void {
  for (const { id, pid, panePid } of store.all()) {
    attempt(outside, () => {
      const line = ancestry(outside.processes, pid, outside.serverPid);
      const event: PresenceEvent =
        line[0] && line.at(-1)?.pid === panePid
          ? { type: 'processConfirmed', started: line[0].started }
          : { type: 'gone' };
      store.dispatch(id, { ...event, at: outside.now() }, 'process');
    });
  }
}
