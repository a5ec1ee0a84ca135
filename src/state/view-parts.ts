// The parts that a view shares with its pane.
import * as z from 'zod/mini';
import { maybeFlag, maybeText, number, text } from './scalars.ts';

export const PullRequest = z.object({
  number: number,
  state: z.enum(['open', 'draft', 'merged', 'closed']),
  checks: z.nullable(z.enum(['passing', 'failing', 'pending'])),
  url: text,
  /** The name of a check that has failed. */
  failedCheck: maybeText,
  review: z.optional(z.enum(['approved', 'changes', 'requested'])),
  hasConflicts: maybeFlag,
});
export type PullRequest = z.infer<typeof PullRequest>;

export const RateLimit = z.object({ percent: number, resetsAt: z.catch(number, 0) });
export type RateLimit = z.infer<typeof RateLimit>;
