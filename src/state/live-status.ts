// Hooks miss approvals, denials, Esc and stopped tasks. A witness settles those: at once when it
// changes, and otherwise after it has disagreed with the hooks for longer than it can lag.
import type { Activity } from './activity.ts';
import { MAIN_THREAD, type Witness } from './events.ts';

export function witnessed(activity: Activity, witness: Witness | null, at: number): Activity {
  const before = activity.witness;
  if (before?.says === witness?.says && before?.kind === witness?.kind) return activity;
  if (!witness) return { ...activity, witness };
  let next: Activity = { ...activity, witness: { ...witness, at } };
  if (before?.says === 'waiting' && witness.says !== 'waiting') {
    next = { ...next, waits: next.waits.filter((wait) => wait.at > at), lastWait: undefined };
  }
  // The witness was only slow to see the turn start.
  if (
    witness.says === 'busy' &&
    next.turn === 'stopped' &&
    next.tasks.every(({ kind }) => kind === 'shell')
  ) {
    return { ...next, turn: 'running' };
  }
  return before && isQuiet(witness) && at >= activity.turnAt ? quieten(next, witness) : next;
}

export function settle(activity: Activity, now: number): Activity {
  const { witness, waits, turnAt } = activity;
  if (!witness || witness.says === 'waiting') return activity;
  // The distance is absolute, so that a clock that jumps back cannot hold a state for hours.
  const isOverdue = (at: number) => Math.abs(now - Math.max(at, witness.at)) > witness.lag;
  const open = waits.filter((wait) => !isOverdue(wait.at));
  const next = open.length < waits.length ? { ...activity, waits: open } : activity;
  return isQuiet(witness) && isOverdue(turnAt) ? quieten(next, witness) : next;
}

function isQuiet({ says }: Witness): boolean {
  return says !== 'busy' && says !== 'waiting';
}

function quieten(activity: Activity, { says }: Witness): Activity {
  const tasks = activity.tasks.filter(({ kind }) => says === 'ready' || kind === 'other' || kind === says);
  if (activity.turn === 'running') {
    const waits = activity.waits.filter((wait) => wait.thread !== MAIN_THREAD);
    return { ...activity, tasks, waits, turn: 'stopped', queued: false };
  }
  return tasks.length < activity.tasks.length ? { ...activity, tasks } : activity;
}
