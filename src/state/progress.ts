// What is said in one turn. Each turn starts a new record, so nothing of an earlier one can be shown.
import * as z from 'zod/mini';
import type { Activity } from './activity.ts';
import type { TimedEvent } from './events.ts';
import { isCurrent } from './machine.ts';
import { Checklist } from './parts.ts';
import { maybeFlag, maybeNumber, maybeText, text, time } from './scalars.ts';
import type { State } from './states.ts';

const Step = z.object({ text, at: time });

export const Progress = z.object({
  startedAt: time,
  /** A hook has given the turn's last words, so the transcript has nothing to add. */
  isClosed: maybeFlag,
  prompt: maybeText,
  /** The newest tool call or remark, and the one on the bar, which trails it so that each can be read. */
  newest: z.optional(Step),
  shown: z.optional(z.extend(Step, { shownAt: time })),
  /** For how many whole minutes it has worked on the same step. */
  minutes: maybeNumber,
  checklist: z.optional(Checklist),
  /** The agent's last words, unless it has called a tool since. */
  reply: z.optional(z.object({ outcome: text, question: maybeText })),
  /** The question that was open when the agent started this turn by itself. */
  earlierQuestion: maybeText,
  /** The model's words for the outcome, or else the agent's own recap, which comes later still. */
  summary: maybeText,
});
export type Progress = z.infer<typeof Progress>;

const STEP_SHOWN_MS = 3000;

/** The pane as it was before an event. */
export interface Before {
  activity: Activity;
  state: State;
  since: number;
}

/** Whether it is something from the transcript that was said in an earlier turn, or that a hook has overtaken. */
export function isBygone({ startedAt, isClosed }: Progress, { type, trailing, at }: TimedEvent): boolean {
  if (!trailing) return false;
  if (type === 'replied' || type === 'stepped') return at < startedAt || isClosed === true;
  return (type === 'checklistChanged' || type === 'planApproved' || type === 'recalled') && at < startedAt;
}

/** `activity` is the pane's after the event. */
export function reduceProgress(
  progress: Progress,
  event: TimedEvent,
  pane: Before,
  activity: Activity,
): Progress {
  const { activity: before } = pane;
  switch (event.type) {
    case 'turnStarted':
      return activity === before ? progress : start(progress, event, before);
    case 'turnResumed':
      return activity === before
        ? progress
        : { ...progress, reply: undefined, summary: undefined, isClosed: false };
    case 'stepped':
      return { ...step(progress, event), reply: undefined };
    case 'replied':
      return reply(progress, event);
    case 'checklistChanged':
      return { ...progress, checklist: event.checklist };
    case 'tick':
      return activity.turn === 'running' ? showNewest(progress, event.at, pane) : progress;
    case 'summarized':
      return event.final && isCurrent(activity, event) ? { ...progress, summary: event.progress } : progress;
    case 'recapped':
      return activity.turn === 'running' || event.at < progress.startedAt
        ? progress
        : { ...progress, summary: event.text };
    case 'declared':
      return { startedAt: event.at, summary: event.detail };
    case 'summaryRestored':
      return activity.turn === 'running' || progress.reply
        ? progress
        : { summary: event.progress, ...progress };
    case 'recalled':
      return recall(progress, event, activity);
    default:
      return progress;
  }
}

function start(
  progress: Progress,
  event: Extract<TimedEvent, { type: 'turnStarted' }>,
  before: Activity,
): Progress {
  // A prompt that is typed during a turn waits for the step that runs.
  const joinsTurn = before.turn === 'running' && event.turn !== undefined && event.turn === before.turnId;
  if (joinsTurn) return { ...progress, prompt: event.prompt ?? progress.prompt };
  const question = before.asksUser
    ? (progress.reply?.question ?? progress.summary)
    : progress.earlierQuestion;
  return {
    startedAt: event.at,
    prompt: event.prompt,
    earlierQuestion: event.automatic ? question : undefined,
  };
}

function step(progress: Progress, { text, at }: z.infer<typeof Step>): Progress {
  return text && at >= (progress.newest?.at ?? 0) ? { ...progress, newest: { text, at } } : progress;
}

function reply(progress: Progress, event: Extract<TimedEvent, { type: 'replied' }>): Progress {
  const { text: outcome, question, intent, trailing, isRemark, at } = event;
  if (!trailing && !isRemark)
    return { ...progress, reply: { outcome, question }, summary: undefined, isClosed: true };
  return {
    ...step(progress, { text: intent || outcome || (question ?? ''), at }),
    reply: { outcome, question },
  };
}

function showNewest(progress: Progress, now: number, { state, since }: Before): Progress {
  const { newest, shown, startedAt } = progress;
  const isNew = newest && (newest.text !== shown?.text || newest.at !== shown.at);
  if (isNew && (!shown || Math.abs(now - shown.shownAt) >= STEP_SHOWN_MS))
    return { ...progress, shown: { ...newest, shownAt: now }, minutes: undefined };
  // The time that a step waited for the user is not time that it ran.
  const ranFor = state === 'working' ? now - Math.max(newest?.at ?? startedAt, since) : 0;
  const minutes = Math.max(0, Math.floor(ranFor / 60_000)) || undefined;
  return minutes === progress.minutes ? progress : { ...progress, minutes };
}

function recall(
  progress: Progress,
  event: Extract<TimedEvent, { type: 'recalled' }>,
  { turn }: Activity,
): Progress {
  if (turn !== 'none') return progress;
  const summary = event.summary === 'current' ? progress.summary : undefined;
  return {
    startedAt: progress.startedAt,
    summary,
    reply: event.reply ? { outcome: event.reply } : undefined,
  };
}
