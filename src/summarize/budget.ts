// One ledger for all panes and servers: the day's calls, and the back-off of each account and endpoint.
import { join } from 'node:path';
import * as z from 'zod/mini';
import { withLock } from '../system/lock.ts';
import { stateDir } from '../system/paths.ts';
import { readJson } from '../system/read.ts';
import { writePrivate } from '../system/write.ts';
import { clean } from '../text/clean.ts';

const RouteHealth = z.object({
  agent: z.string(),
  backend: z.string(),
  failures: z.number(),
  at: z.number(),
  error: z.optional(z.string()),
  /** What the endpoint rejected on the way to its last answer. */
  rejected: z.optional(z.array(z.string())),
});
export type RouteHealth = z.infer<typeof RouteHealth>;
const Ledger = z.object({
  day: z.string(),
  calls: z.number(),
  tokens: z.number(),
  // The day's count holds whatever has become of these.
  routes: z.catch(z.record(z.string(), RouteHealth), {}),
});
type Ledger = z.infer<typeof Ledger>;

// One failure is often a blip, so the pauses start after the third.
const FREE_FAILURES = 2;
const FIRST_PAUSE_MS = 30_000;
const LONGEST_PAUSE_MS = 900_000;
const FORGET_ROUTE_MS = 86_400_000;

const ledgerFile = () => join(stateDir(), 'usage.json');

export function readLedger(): Ledger {
  const day = new Date().toDateString();
  const ledger = Ledger.safeParse(readJson(ledgerFile())).data;
  const { calls = 0, tokens = 0 } = ledger?.day === day ? ledger : {};
  const recent = Object.entries(ledger?.routes ?? {}).filter(
    ([, { at }]) => Date.now() - at < FORGET_ROUTE_MS,
  );
  // Each day starts with the best attempt again, so that a dearer model is not used for good.
  const routes = recent.map(([name, health]) => [
    name,
    ledger?.day === day ? health : { ...health, rejected: [] },
  ]);
  return { day, calls, tokens, routes: Object.fromEntries(routes) };
}

export function keepsFailing({ failures }: RouteHealth): boolean {
  return failures > FREE_FAILURES;
}

function isPaused(health: RouteHealth | undefined): boolean {
  if (!health || !keepsFailing(health)) return false;
  const pause = Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** (health.failures - FREE_FAILURES - 1));
  return Math.abs(Date.now() - health.at) < pause;
}

/** Counts a call before it is made. False when the cap is reached or the route is being left alone. */
export function reserveCall(route: string, cap: number): Promise<boolean> {
  return update((ledger) => {
    if (ledger.calls >= cap || isPaused(ledger.routes[route])) return false;
    ledger.calls++;
    return true;
  });
}

export function recordCall(
  route: string,
  { agent, backend, tokens, error, rejected }: Omit<RouteHealth, 'failures' | 'at'> & { tokens?: number },
): Promise<void> {
  return update((ledger) => {
    const failures = error ? (ledger.routes[route]?.failures ?? 0) + 1 : 0;
    ledger.tokens += tokens || 0;
    ledger.routes[route] = {
      agent,
      backend,
      failures,
      at: Date.now(),
      error: error && clean(error, 200),
      rejected,
    };
  });
}

async function update<Result>(change: (ledger: Ledger) => Result): Promise<Result> {
  const done = await withLock(ledgerFile(), () => {
    const ledger = readLedger();
    const result = change(ledger);
    writePrivate(ledgerFile(), JSON.stringify(ledger));
    return { result };
  });
  if (!done) throw new Error(`timed out waiting for the lock on ${ledgerFile()}`);
  return done.result;
}
