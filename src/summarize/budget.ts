// One ledger for all panes and servers: the day's calls, and the back-off of each agent's back end.
import { join } from 'node:path';
import * as z from 'zod/mini';
import { withLock } from '../system/lock.ts';
import { stateDir } from '../system/paths.ts';
import { readJson } from '../system/read.ts';
import { writePrivate } from '../system/write.ts';
import { clean } from '../text/clean.ts';

const Health = z.object({
  backend: z.string(),
  failures: z.number(),
  at: z.number(),
  error: z.optional(z.string()),
});
const Ledger = z.object({
  day: z.string(),
  calls: z.number(),
  tokens: z.number(),
  agents: z.record(z.string(), Health),
});
type Ledger = z.infer<typeof Ledger>;

// One failure is often a blip, so the pauses start after the third.
const FREE_FAILURES = 2;
const FIRST_PAUSE_MS = 30_000;
const LONGEST_PAUSE_MS = 900_000;

const ledgerFile = () => join(stateDir(), 'usage.json');

export function readLedger(): Ledger {
  const day = new Date().toDateString();
  const ledger = Ledger.safeParse(readJson(ledgerFile())).data;
  return ledger?.day === day ? ledger : { day, calls: 0, tokens: 0, agents: ledger?.agents ?? {} };
}

export function keepsFailing({ failures }: { failures: number }): boolean {
  return failures > FREE_FAILURES;
}

/** Counts a call before it is made. False when the cap is reached or the back end is being left alone. */
export async function reserveCall(agent: string, cap: number): Promise<boolean> {
  const reserved = await update((ledger) => {
    const { failures = 0, at = 0 } = ledger.agents[agent] ?? {};
    const pause = keepsFailing({ failures })
      ? Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** (failures - FREE_FAILURES - 1))
      : 0;
    if (ledger.calls >= cap || Math.abs(Date.now() - at) < pause) return false;
    ledger.calls++;
    return true;
  });
  return reserved ?? false;
}

export async function recordCall(
  agent: string,
  backend: string,
  outcome: { tokens?: number; error?: string },
): Promise<void> {
  await update((ledger) => {
    const failures = outcome.error ? (ledger.agents[agent]?.failures ?? 0) + 1 : 0;
    ledger.tokens += outcome.tokens || 0;
    ledger.agents[agent] = {
      backend,
      failures,
      at: Date.now(),
      error: outcome.error && clean(outcome.error, 200),
    };
  });
}

function update<Result>(change: (ledger: Ledger) => Result): Promise<Result | undefined> {
  return withLock(ledgerFile(), () => {
    const ledger = readLedger();
    const result = change(ledger);
    writePrivate(ledgerFile(), JSON.stringify(ledger));
    return result;
  });
}
