// How much of GitHub's hourly limit polling may use. The user's other tools need the rest.

export const HOUR_MS = 3_600_000;

const BUDGETS = {
  // Of 5,000.
  withToken: { ample: 1000, most: 1500 },
  // Of 60.
  withoutToken: { ample: 35, most: 50 },
};

export type Funds = 'ample' | 'low' | 'spent';

/** `times` are those of the requests that counted against the limit. */
export function withinHour(times: number[] | undefined, now: number): number[] {
  return (times ?? []).filter((time) => Math.abs(now - time) < HOUR_MS);
}

export function fundsOf(times: number[] | undefined, hasToken: boolean, now: number): Funds {
  const { ample, most } = hasToken ? BUDGETS.withToken : BUDGETS.withoutToken;
  const used = withinHour(times, now).length;
  if (used >= most) return 'spent';
  return used >= ample ? 'low' : 'ample';
}
