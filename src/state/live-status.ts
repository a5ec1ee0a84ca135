// Hooks miss approvals, denials, Esc and stopped tasks. A live status settles those: at once when it
// changes, and otherwise after it has disagreed with the hooks for longer than it can lag.
import type { Activity } from './activity.ts';
import type { LiveStatus } from './parts.ts';
import { MAIN_THREAD } from './states.ts';

export function liveStatusRead(activity: Activity, liveStatus: LiveStatus | null, at: number): Activity {
  const before = activity.liveStatus;
  if (before?.says === liveStatus?.says && before?.kind === liveStatus?.kind) return activity;
  if (!liveStatus) return { ...activity, liveStatus };
  let next: Activity = { ...activity, liveStatus: { ...liveStatus, at } };
  if (before?.says === 'waiting' && liveStatus.says !== 'waiting') {
    next = { ...next, waits: next.waits.filter((wait) => wait.at > at), lastWait: undefined };
  }
  // The live status was only slow to see the turn start.
  if (
    liveStatus.says === 'busy' &&
    next.turn === 'stopped' &&
    next.tasks.every(({ kind }) => kind === 'shell')
  ) {
    return { ...next, turn: 'running' };
  }
  return before && isQuiet(liveStatus) && at >= activity.turnAt ? quieten(next, liveStatus) : next;
}

export function settle(activity: Activity, now: number): Activity {
  const { liveStatus, waits, turnAt } = activity;
  if (!liveStatus || liveStatus.says === 'waiting') return activity;
  // The distance is absolute, so that a clock that jumps back cannot hold a state for hours.
  const isOverdue = (at: number) => Math.abs(now - Math.max(at, liveStatus.at)) > liveStatus.lag;
  const open = waits.filter((wait) => !isOverdue(wait.at));
  const next = open.length < waits.length ? { ...activity, waits: open } : activity;
  return isQuiet(liveStatus) && isOverdue(turnAt) ? quieten(next, liveStatus) : next;
}

function isQuiet({ says }: LiveStatus): boolean {
  return says !== 'busy' && says !== 'waiting';
}

function quieten(activity: Activity, { says }: LiveStatus): Activity {
  const tasks = activity.tasks.filter(({ kind }) => says === 'ready' || kind === 'other' || kind === says);
  if (activity.turn === 'running') {
    const waits = activity.waits.filter((wait) => wait.thread !== MAIN_THREAD);
    return { ...activity, tasks, waits, turn: 'stopped', queued: false };
  }
  return tasks.length < activity.tasks.length ? { ...activity, tasks } : activity;
}
