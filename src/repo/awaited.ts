// Whether GitHub has more to say about a branch than its last answer did.
import type { Answer } from './answers.ts';
import { HOUR_MS } from './budget.ts';
import type { PushedBranch } from './remote.ts';

// Checks appear a moment after their commit, and a pull request a while after its push.
const CHECKS_APPEAR_MS = 90_000;
const AFTER_PUSH_MS = 120_000;

type Local = Pick<PushedBranch, 'commit' | 'lastPush'>;

/** Whether nothing has been committed or pushed since that answer. */
export function covers(answer: Answer | undefined, { commit, lastPush }: Local): boolean {
  return answer?.commit === commit && answer.course?.pushed === lastPush?.commit;
}

/** The time until which news is to be expected, or 0. */
export function waitsUntil(answer: Answer | undefined, local: Local): number {
  const { pr, course } = answer ?? {};
  if (course ? course.waitsOn.length > 0 : pr?.checks === 'pending') return Number.POSITIVE_INFINITY;
  const { lastPush } = local;
  const forChecks = course?.head && !pr?.checks ? course.head.since + CHECKS_APPEAR_MS : 0;
  if (!lastPush || lastPush.commit === course?.head?.commit) return forChecks;
  // An outage must not use up the wait for a push that GitHub has not been asked about.
  const isUnasked = course?.pushed !== lastPush.commit;
  if (!isUnasked && pr && !course.head) return 0;
  return Math.max(forChecks, lastPush.at + (isUnasked ? HOUR_MS : AFTER_PUSH_MS));
}
