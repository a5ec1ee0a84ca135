import type { LiveStatus, Loop, Task, Wait } from './events.ts';
import { rank, type State } from './states.ts';

/** Everything that a pane's badge is derived from. */
export interface Activity {
  /**
   * `ended` is not yet seen, and `held` waits for work that the turn started. `stopped` means that the
   * live status saw the turn end, and nothing has said how.
   */
  turn: 'none' | 'running' | 'stopped' | 'ended' | 'held' | 'failed';
  turnAt: number;
  turnId?: string;
  failure?: string;
  /** A prompt was typed during the turn, so another turn may start the moment that this one ends. */
  queued: boolean;
  asksUser: boolean;
  waits: (Wait & { at: number })[];
  /** The turn's latest dialog, which explains a live status that reports one late. */
  lastWait?: Wait;
  automaticReviewer: boolean;
  /** Work from before the turn is `old`, and does not hold back `done`. */
  tasks: (Task & { old?: boolean })[];
  loops: (Loop & { old?: boolean })[];
  liveStatus: (LiveStatus & { at: number }) | null;
  suspended: boolean;
}

export const NO_ACTIVITY: Activity = {
  turn: 'none',
  turnAt: 0,
  queued: false,
  asksUser: false,
  waits: [],
  automaticReviewer: false,
  tasks: [],
  loops: [],
  liveStatus: null,
  suspended: false,
};

export function badgeOf(activity: Activity): { state: State; detail?: string } {
  const { turn, tasks, loops, liveStatus } = activity;
  if (activity.suspended) return { state: 'idle' };
  const wait = openWait(activity);
  if (wait) return { state: wait.kind, detail: wait.detail };
  // A background agent keeps the live status busy too.
  const busy = liveStatus?.says === 'busy' && tasks.every((task) => task.kind === 'shell');
  if (turn === 'running' || busy || activity.queued) return { state: 'working' };
  if (turn === 'failed') return { state: 'error', detail: activity.failure };
  if (turn === 'ended') return { state: 'done' };
  if (tasks.length > 0 || liveStatus?.says === 'shell') return { state: 'background' };
  return { state: loops.length > 0 ? 'loop' : 'idle' };
}

function openWait({ waits, liveStatus, lastWait }: Activity): Pick<Wait, 'kind' | 'detail'> | undefined {
  if (waits.length > 0) return waits.toSorted((a, b) => rank(a.kind) - rank(b.kind))[0];
  if (liveStatus?.says !== 'waiting') return undefined;
  const explains = !liveStatus.kind || (liveStatus.kind === 'question') === (lastWait?.kind === 'question');
  return (explains && lastWait) || { kind: liveStatus.kind ?? 'permission' };
}
