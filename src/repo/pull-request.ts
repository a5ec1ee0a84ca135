import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { Settings } from '../settings/table.ts';
import type { PullRequest } from '../state/events.ts';
import { withLock } from '../system/lock.ts';
import { readJson } from '../system/read.ts';
import { writePrivate } from '../system/write.ts';
import { clean } from '../text/clean.ts';
import { messageOf } from '../text/display.ts';
import { githubDir, readHealth, writeHealth } from './cache.ts';
import type { Responses } from './github.ts';
import { apiUrlOf, tokenFor } from './hosts.ts';
import type { Published } from './remote.ts';

const FRESH_MS = 15_000;
// Without a token, GitHub allows only 60 requests an hour.
const FRESH_WITHOUT_TOKEN_MS = 300_000;
const PAUSE_AFTER_FAILURE_MS = 30_000;

interface Entry {
  pr?: PullRequest | null;
  commit: string;
  freshUntil: number;
  /** What was learnt without a token does not hold back a caller that has one. */
  hadToken: boolean;
  responses: Responses;
}

/** The branch's pull request; the last known one when GitHub cannot be asked; undefined when nothing is known. */
export async function readPullRequest(published: Published, settings: Settings): Promise<Entry['pr']> {
  const { host, owner, repo } = published.head;
  const apiUrl = apiUrlOf(host, settings);
  if (!apiUrl) return null;
  const name = createHash('sha256').update(`${host}/${owner}/${repo} ${published.ref}`).digest('hex');
  const file = join(githubDir(), `${name}.json`);
  // One request at a time for each host, as GitHub asks. Panes that wait here find the first one's answer.
  return withLock(join(githubDir(), encodeURIComponent(host)), async () => {
    const entry = readJson(file) as Entry | undefined;
    const isFresh = entry?.commit === published.commit && isAhead(entry.freshUntil);
    if (isFresh && entry.hadToken) return entry.pr;
    const token = await tokenFor(host);
    if ((isFresh && !token) || isAhead(readHealth(host, token)?.pausedUntil ?? 0)) return entry?.pr;
    const next = await ask(apiUrl, token, published, entry);
    if (next) writePrivate(file, JSON.stringify(next));
    return next?.pr;
  });
}

async function ask(
  apiUrl: string,
  token: string | undefined,
  published: Published,
  entry?: Entry,
): Promise<Entry | undefined> {
  const { GitHub, limitedUntil, statusOf } = await import('./github.ts');
  const { findPullRequest } = await import('./find-pr.ts');
  const { head, commit } = published;
  const github = new GitHub(apiUrl, token, entry?.responses ?? {});
  const asked = {
    commit,
    hadToken: !!token,
    freshUntil: Date.now() + (token ? FRESH_MS : FRESH_WITHOUT_TOKEN_MS),
  };
  try {
    const pr = await findPullRequest(github, published);
    writeHealth(head.host, token, { pausedUntil: 0 });
    return { ...asked, pr, responses: github.responses };
  } catch (error) {
    const status = Number(statusOf(error));
    // A repository that this caller cannot see says nothing about the host's others.
    if (status === 404) return { responses: {}, ...entry, ...asked };
    const pausedUntil = limitedUntil(error, Date.now()) || Date.now() + PAUSE_AFTER_FAILURE_MS;
    writeHealth(head.host, token, { pausedUntil, status, error: clean(messageOf(error), 200) });
    return entry;
  }
}

// No limit lasts over an hour, so a later time was written under a wrong clock.
function isAhead(time: number): boolean {
  return time > Date.now() && time - Date.now() < 2 * 3_600_000;
}
