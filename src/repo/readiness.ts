// What stands between a pull request and its merge, apart from checks.
import * as z from 'zod/mini';
import type { PullRequest } from '../state/view-parts.ts';
import type { Found } from './find-pr.ts';
import type { GitHub } from './github.ts';
import { Pull } from './pull.ts';

const Review = z.object({ state: z.string(), user: z.nullish(z.object({ login: z.nullish(z.string()) })) });
type Review = z.infer<typeof Review>;

type Readiness = Pick<PullRequest, 'review' | 'hasConflicts'>;

// A comment leaves its author's verdict as it was.
const VERDICTS = ['APPROVED', 'CHANGES_REQUESTED', 'DISMISSED'];

/** Whatever GitHub does not say stays as it was `before`. */
export async function readReadiness(github: GitHub, found: Found, before: Readiness): Promise<Readiness> {
  const path = `/pulls/${found.pull.number}`;
  const whole = await github.extra(() => github.get(found.base, path, Pull));
  const reviews = await github.extra(() => github.pages(found.base, `${path}/reviews`, z.array(Review)));
  const pull = whole ?? found.pull;
  return {
    review: reviews ? reviewOf(reviews.flat(), pull) : before.review,
    hasConflicts: (hasConflicts(pull) ?? before.hasConflicts) || undefined,
  };
}

/** `reviews` come oldest first. */
function reviewOf(reviews: Review[], pull: Pull): PullRequest['review'] {
  const verdicts = reviews.filter(({ state }) => VERDICTS.includes(state));
  const latest = [...new Map(verdicts.map(({ user, state }) => [user?.login, state])).values()];
  if (latest.includes('CHANGES_REQUESTED')) return 'changes';
  if (latest.includes('APPROVED')) return 'approved';
  return pull.requested_reviewers?.length || pull.requested_teams?.length ? 'requested' : undefined;
}

/** Undefined while GitHub is still working that out. */
function hasConflicts({ mergeable, mergeable_state }: Pull): boolean | undefined {
  if (mergeable_state === 'dirty') return true;
  return typeof mergeable === 'boolean' ? !mergeable : undefined;
}
