// Hooks miss approvals, denials, Esc and stopped tasks. A live status settles those: at once when it
// changes, and otherwise after it has disagreed with the hooks for longer than it can lag.
import { type Activity, agrees } from './activity.ts';
import type { Dialog, LiveStatus } from './parts.ts';
import { MAIN_THREAD } from './states.ts';

export function liveStatusRead(activity: Activity, liveStatus: LiveStatus | null, at: number): Activity {
  const before = activity.liveStatus;
  if (before?.says === liveStatus?.says && before?.kind === liveStatus?.kind) return activity;
  if (!liveStatus) return { ...activity, liveStatus };
  let next: Activity = { ...activity, liveStatus: { ...liveStatus, at } };
  // One dialog can also give way to another with no pause between them.
  if (before?.says === 'waiting' && liveStatus.says === 'waiting')
    next = { ...next, waits: next.waits.filter((wait) => agrees(liveStatus, wait)), dialog: undefined };
  else if (before?.says === 'waiting')
    next = {
      ...next,
      waits: next.waits.filter((wait) => wait.at > at),
      lastWait: undefined,
      dialog: undefined,
    };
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

export function screenRead(
  activity: Activity,
  { dialog, isAtRest }: { dialog?: Dialog; isAtRest?: boolean },
): Activity {
  const before = activity.dialog;
  // A dialog that has left the screen is answered, whoever reported it.
  if (before?.kind !== dialog?.kind || before?.detail !== dialog?.detail)
    return { ...activity, dialog, waits: dialog ? activity.waits : [] };
  // A background agent keeps the live status busy, which then cannot tell of Esc.
  const hidesEsc =
    activity.liveStatus?.says === 'busy' && activity.tasks.some(({ kind }) => kind !== 'shell');
  return isAtRest && hidesEsc && activity.turn === 'running'
    ? { ...activity, turn: 'stopped', queued: false }
    : activity;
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
  const tasks = activity.tasks.filter(
    ({ kind }) => says === 'ready' || kind === says || (kind !== 'shell' && kind !== 'subagent'),
  );
  if (activity.turn === 'running') {
    const waits = activity.waits.filter((wait) => wait.thread !== MAIN_THREAD);
    return { ...activity, tasks, waits, turn: 'stopped', queued: false };
  }
  return tasks.length < activity.tasks.length ? { ...activity, tasks } : activity;
}
