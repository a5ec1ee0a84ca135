import * as z from 'zod/mini';
import type { Activity } from './activity.ts';
import type { TimedEvent } from './events.ts';
import { Checkout, Details, PastTurn } from './parts.ts';
import { type Before, Progress, reduceProgress } from './progress.ts';
import { maybeFlag, maybeNumber, text, time } from './scalars.ts';
import { reduceTopic, Topic } from './topic.ts';
import { PullRequest } from './view-parts.ts';

const Context = z.object({
  percent: maybeNumber,
  tokens: maybeNumber,
  window: maybeNumber,
  stale: maybeFlag,
});

/** What is known of a pane's conversation, apart from its badge. */
export const Facts = z.extend(Details, {
  topic: Topic,
  progress: Progress,
  /** The turns before the present one that ended since the user last looked, oldest first. */
  unseenTurns: z.optional(z.array(PastTurn)),
  /** The latest turn as it was when the user marked it, since a mark changes how and when it seems to have ended. */
  marked: z.optional(z.object({ turn: PastTurn, at: time })),
  /** When the pane last came into view or left it. */
  seenAt: maybeNumber,
  /** Where the agent has worked. A conversation that has been in an excluded folder stays excluded. */
  folders: z.optional(z.array(text)),
  /** Stays after a compaction, marked `stale`, so that the same numbers are not shown again. */
  context: z.catch(z.optional(Context), undefined),
  checkout: z.nullish(Checkout),
  pr: z.nullish(PullRequest),
});
export type Facts = z.infer<typeof Facts>;

/** `activity` is the pane's after the event. */
export function reduceFacts(pane: Before & { facts: Facts }, event: TimedEvent, activity: Activity): Facts {
  const facts = reducePlainFacts(pane.facts, event);
  const topic = reduceTopic(facts.topic, event, pane.activity, activity);
  const progress = reduceProgress(facts.progress, event, pane, activity);
  return topic === facts.topic && progress === facts.progress ? facts : { ...facts, topic, progress };
}

function reducePlainFacts(facts: Facts, event: TimedEvent): Facts {
  switch (event.type) {
    case 'described':
      return describe(facts, event.details);
    case 'workedIn':
      return { ...facts, folders: [...new Set([...(facts.folders ?? []), ...event.folders])] };
    case 'measured':
      return measure(facts, event);
    case 'compacted':
      return { ...facts, context: { ...facts.context, stale: true } };
    case 'repoRead': {
      const { checkout } = event;
      const isSame =
        checkout?.name === facts.checkout?.name && checkout?.headFile === facts.checkout?.headFile;
      const pr = isSame ? facts.pr : null;
      return { ...facts, checkout, pr };
    }
    case 'prRead':
      return event.branch === facts.checkout?.name ? { ...facts, pr: event.pr } : facts;
    default:
      return facts;
  }
}

export function withoutSummary(facts: Facts): Facts {
  const { startedAt, isClosed } = facts.progress;
  return {
    ...facts,
    topic: {},
    unseenTurns: undefined,
    marked: undefined,
    progress: { startedAt, isClosed },
  };
}

/** The folder that paths are shown from. */
export function projectRoot({ checkout, folders, cwd }: Facts): string | undefined {
  return checkout?.root ?? folders?.find((folder) => cwd?.startsWith(`${folder}/`)) ?? cwd;
}

function describe(facts: Facts, details: Details): Facts {
  const news = Object.entries(details).filter(
    ([key, value]) => value !== undefined && value !== facts[key as keyof Details],
  );
  return news.length > 0 ? { ...facts, ...Object.fromEntries(news) } : facts;
}

function measure(facts: Facts, { percent, tokens, window }: NonNullable<Facts['context']>): Facts {
  const { context = {} } = facts;
  // A bare count of tokens is only for want of better.
  const isWorse = !window && percent === undefined && (context.window || context.percent !== undefined);
  const isSame = context.tokens === tokens && context.percent === percent && (context.window || !window);
  return (isWorse && tokens) || isSame ? facts : { ...facts, context: { percent, tokens, window } };
}
