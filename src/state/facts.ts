import * as z from 'zod/mini';
import type { Activity } from './activity.ts';
import type { TimedEvent } from './events.ts';
import { isCurrent } from './machine.ts';
import { Checkout, Details } from './parts.ts';
import { maybeFlag, maybeNumber, maybeText, text } from './scalars.ts';
import { PullRequest } from './view-parts.ts';

const Context = z.object({
  percent: maybeNumber,
  tokens: maybeNumber,
  window: maybeNumber,
  stale: maybeFlag,
});

/** What is known of a pane's conversation, apart from its badge. */
export const Facts = z.extend(Details, {
  /** The prompt that stands in for a goal until a model or the agent gives one. */
  prompt: maybeText,
  goal: maybeText,
  /** The model's words or the last reply, whichever is newer. */
  progress: maybeText,
  /** What the agent last said between tool calls. It becomes the progress if the turn ends on it. */
  remark: maybeText,
  /** Where the agent has worked. A conversation that has been in an excluded folder stays excluded. */
  folders: z.optional(z.array(text)),
  /** Stays after a compaction, marked `stale`, so that the same numbers are not shown again. */
  context: z.catch(z.optional(Context), undefined),
  checkout: z.nullish(Checkout),
  pr: z.nullish(PullRequest),
});
export type Facts = z.infer<typeof Facts>;

// "hi" and "yes" name no task, so a longer prompt may replace them.
const TELLING_PROMPT_BYTES = 12;

export function reduceFacts(facts: Facts, event: TimedEvent, activity: Activity): Facts {
  switch (event.type) {
    case 'described':
      return describe(facts, event.details);
    case 'workedIn':
      return { ...facts, folders: [...new Set([...(facts.folders ?? []), ...event.folders])] };
    case 'summaryRestored':
      return { ...facts, goal: facts.goal ?? event.goal, progress: facts.progress ?? event.progress };
    case 'turnStarted':
      return event.prompt && isBetterPrompt(event.prompt, facts.prompt)
        ? { ...facts, prompt: event.prompt }
        : facts;
    case 'replied':
      if (event.trailing && event.at < activity.turnAt) return facts;
      // Remarks between tool calls say less than the model's words, so they wait for the turn's end.
      return event.trailing && facts.goal
        ? { ...facts, remark: event.text }
        : { ...facts, progress: event.text };
    case 'turnEnded':
      if (event.at !== activity.turnAt || !facts.remark) return facts;
      return { ...facts, progress: facts.remark, remark: undefined };
    case 'declared':
      return { ...facts, progress: event.detail };
    case 'recalled':
      return { ...facts, prompt: facts.prompt ?? event.prompt, progress: facts.progress ?? event.reply };
    case 'measured':
      return measure(facts, event);
    case 'compacted':
      return { ...facts, context: { ...facts.context, stale: true } };
    case 'summarized':
      // A conversation's calls are made one at a time, so even a late answer has the newest goal.
      if (!isCurrent(activity, event)) return { ...facts, goal: event.goal };
      return { ...facts, goal: event.goal, progress: event.progress || facts.progress };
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
  const { prompt, title, goal, progress, remark, ...rest } = facts;
  return prompt || title || goal || progress || remark ? rest : facts;
}

function isBetterPrompt(prompt: string, known = ''): boolean {
  return new TextEncoder().encode(known).length < TELLING_PROMPT_BYTES && prompt.length > known.length;
}

function describe(facts: Facts, details: Details): Facts {
  const news = Object.entries(details).filter(
    ([key, value]) => value !== undefined && value !== facts[key as keyof Details],
  );
  return news.length > 0 ? { ...facts, ...Object.fromEntries(news) } : facts;
}

function measure(facts: Facts, { percent, tokens, window }: NonNullable<Facts['context']>): Facts {
  const same = facts.context?.tokens === tokens && facts.context?.percent === percent;
  return same ? facts : { ...facts, context: { percent, tokens, window } };
}
