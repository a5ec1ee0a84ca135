// When a pull request is to be looked up again without being asked.
import { type Funds, HOUR_MS } from './budget.ts';

const QUICK_MS = 25_000;
// This still leaves time to show a failure within a minute.
const STEADY_MS = 50_000;
const THRIFTY_MS = 300_000;
const QUICK_FOR_MS = HOUR_MS / 2;
// GitHub Actions ends a job after six hours.
const GIVE_UP_MS = 6 * HOUR_MS;

/** What a lookup leaves open. */
export interface Outlook {
  /** Until when there is news to wait for. That is for ever while a check is pending. */
  waitsUntil: number;
  /** When GitHub last answered, to any process. */
  askedAt: number;
  /** When GitHub may be asked again, after a failure. */
  pausedUntil: number;
  hasToken: boolean;
  funds: Funds;
}

/** Undefined when polling is over. It began at `since`. */
export function nextPollAt(outlook: Outlook, since: number, now: number): number | undefined {
  if (now >= outlook.waitsUntil) return undefined;
  const interval = intervalOf(outlook, now - since);
  // Counting from the shared answer makes all who watch one pull request share each request too.
  const afterAnswer = Math.min(outlook.askedAt, now) + interval;
  const next = Math.max(afterAnswer > now ? afterAnswer : now + interval, outlook.pausedUntil);
  return next - since < GIVE_UP_MS ? next : undefined;
}

/** After a fault on this machine, such as git timing out. */
export function retryAt(since: number, now: number): number | undefined {
  return now - since < GIVE_UP_MS ? now + STEADY_MS : undefined;
}

function intervalOf({ hasToken, funds }: Outlook, age: number): number {
  if (funds !== 'ample') return THRIFTY_MS;
  return hasToken && age < QUICK_FOR_MS ? QUICK_MS : STEADY_MS;
}

/** How long an answer spares another poll. It is a little under the shortest interval. */
export function pollFreshMs(hasToken: boolean): number {
  return (hasToken ? QUICK_MS : STEADY_MS) - 5000;
}
