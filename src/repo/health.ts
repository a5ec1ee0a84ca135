// How the last requests went, for each host and token. Each token has its own limit and its own access.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { namesIn, readJson } from '../system/read.ts';
import { writePrivate } from '../system/write.ts';
import { clean } from '../text/clean.ts';
import { githubDir } from './cache.ts';
import type { GitHubError } from './github-error.ts';

const PAUSE_MS = 30_000;
const REMEMBER_REFUSAL_MS = 86_400_000;

const Outcome = z.object({
  pausedUntil: z.number(),
  status: z.optional(z.number()),
  error: z.optional(z.string()),
});
export type Outcome = z.infer<typeof Outcome>;

/** The outcome for the whole host, and those of the repositories that refused, by their full names. */
const Health = z.extend(Outcome, {
  refusals: z.record(z.string(), Outcome),
  /** The time of each recent request that counted against the rate limit. */
  spent: z.optional(z.array(z.number())),
});
export type Health = z.infer<typeof Health>;

export function readHealth(host: string, token: string | undefined): Health | undefined {
  return readHealthFile(healthName(host, token));
}

/** The records of the tokens that other panes have. */
export function readOthersHealth(host: string, token: string | undefined): Health[] {
  return namesIn(githubDir())
    .filter((name) => name.startsWith(prefixOf(host)) && name !== healthName(host, token))
    .flatMap((name) => readHealthFile(name) ?? []);
}

export function writeHealth(host: string, token: string | undefined, health: Health): void {
  const recent = Object.entries(health.refusals).filter(
    ([, { pausedUntil }]) => Date.now() - pausedUntil < REMEMBER_REFUSAL_MS,
  );
  const text = JSON.stringify({ ...health, refusals: Object.fromEntries(recent) });
  writePrivate(join(githubDir(), healthName(host, token)), text);
}

export function outcomeOf({ limitedUntil, status, message }: GitHubError, pauseMs = PAUSE_MS): Outcome {
  return {
    pausedUntil: limitedUntil ?? Date.now() + pauseMs,
    status,
    error: clean(message, 200) || 'no reason',
  };
}

function readHealthFile(name: string): Health | undefined {
  return Health.safeParse(readJson(join(githubDir(), name))).data;
}

function healthName(host: string, token: string | undefined): string {
  return (
    prefixOf(host) + (token ? createHash('sha256').update(token).digest('hex').slice(0, 16) : 'anonymous')
  );
}

const prefixOf = (host: string): string => `${encodeURIComponent(host)}@`;
