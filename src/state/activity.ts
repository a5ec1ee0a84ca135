import * as z from 'zod/mini';
import { Dialog, LiveStatus, Loop, Task, Wait } from './parts.ts';
import { flag, maybeFlag, maybeText, time } from './scalars.ts';
import { rank, type State } from './states.ts';

/** Everything that a pane's badge is derived from. */
export const Activity = z.object({
  /**
   * `ended` is not yet `seen`, and `held` waits for work that the turn started. `stopped` means that the
   * live status says that the turn is over, and nothing has said how it ended.
   */
  turn: z.enum(['none', 'running', 'stopped', 'ended', 'seen', 'held', 'failed']),
  turnAt: time,
  turnId: maybeText,
  failure: maybeText,
  /** A check of its pull request has failed, and the user has not seen that. */
  failedCheck: maybeText,
  /** The user wants to come back to it, so leaving it does not clear `done`. */
  isUnread: maybeFlag,
  /** A prompt was typed during the turn, so another turn may start the moment that this one ends. */
  queued: flag,
  /** The agent's last words ask the user something. That counts once the turn has ended, and outlasts a visit. */
  asksUser: flag,
  /** A question from before a turn that the user did not start, and so has still to answer. */
  askedEarlier: maybeFlag,
  waits: z.array(z.extend(Wait, { at: time })),
  /** The turn's latest dialog. A live status can report a dialog after its hook, but without saying which. */
  lastWait: z.optional(Wait),
  /** What the dialog of the latest tool call would be, for when no hook tells of it. */
  lastCall: z.optional(Dialog),
  /** The dialog on the screen, where nothing else has reported it. */
  dialog: z.optional(Dialog),
  /** A model answers the requests for permission, so they are not shown unless a dialog is seen. */
  automaticReviewer: flag,
  /** Work from before the turn is `old`, and does not hold back `done`. */
  tasks: z.array(z.extend(Task, { old: maybeFlag })),
  loops: z.array(z.extend(Loop, { old: maybeFlag })),
  liveStatus: z.nullable(z.extend(LiveStatus, { at: time })),
  suspended: flag,
});
export type Activity = z.infer<typeof Activity>;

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
  if (activity.failedCheck) return { state: 'error', detail: `${activity.failedCheck} failed` };
  // A teammate stays on the list when it rests, so only the live status tells that it works.
  const teamWorks = liveStatus?.says === 'busy' && tasks.some((task) => task.kind === 'teammate');
  if ((turn === 'ended' && !teamWorks) || (hasQuestion(activity) && turn !== 'stopped'))
    return { state: 'done' };
  if (tasks.length > 0 || liveStatus?.says === 'shell') return { state: 'background' };
  return { state: loops.length > 0 ? 'loop' : 'idle' };
}

export function hasQuestion({ asksUser, askedEarlier }: Activity): boolean {
  return asksUser || askedEarlier === true;
}

function openWait({ waits, liveStatus, lastWait, lastCall, dialog }: Activity): Dialog | undefined {
  if (waits.length > 0) return waits.toSorted((a, b) => rank(a.kind) - rank(b.kind))[0];
  if (liveStatus?.says !== 'waiting') return dialog;
  const explanation = [lastWait, lastCall, dialog].find((each) => each && agrees(liveStatus, each));
  return explanation ?? { kind: liveStatus.kind ?? 'permission' };
}

/** Whether a live status can be about that dialog. None tells a plan from a permission. */
export function agrees(liveStatus: LiveStatus, { kind }: Dialog): boolean {
  return !liveStatus.kind || (liveStatus.kind === 'question') === (kind === 'question');
}
