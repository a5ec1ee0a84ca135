import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { Settings } from '../settings/table.ts';
import type { PullRequest } from '../state/events.ts';
import { withLock } from '../system/lock.ts';
import { readJson } from '../system/read.ts';
import { writePrivate } from '../system/write.ts';
import { clean } from '../text/clean.ts';
import { messageOf } from '../text/display.ts';
import { githubDir, type HostHealth, healthFile, readHealth } from './cache.ts';
import type { Responses } from './github.ts';
import { apiUrlOf, tokenFor } from './hosts.ts';
import type { Published } from './remote.ts';

// Without a token, GitHub allows only 60 requests an hour.
const FRESH_MS = { withToken: 15_000, withoutToken: 300_000 };
const PAUSE_AFTER_FAILURE_MS = 30_000;

interface Entry {
  pr: PullRequest | null;
  commit: string;
  freshUntil: number;
  responses: Responses;
}

/** The branch's pull request; the last known one when GitHub cannot be asked; undefined when nothing is known. */
export async function readPullRequest(
  published: Published,
  settings: Settings,
): Promise<PullRequest | null | undefined> {
  const { host, owner, repo } = published.head;
  const apiUrl = apiUrlOf(host, settings);
  if (!apiUrl) return null;
  const file = join(
    githubDir(),
    `${createHash('sha256').update(`${host}/${owner}/${repo} ${published.ref}`).digest('hex')}.json`,
  );
  // One request at a time for each host, as GitHub asks. Panes that wait here find the first one's answer.
  return withLock(healthFile(host), async () => {
    const entry = readJson(file) as Entry | undefined;
    const isFresh = entry?.commit === published.commit && isAhead(entry.freshUntil);
    if (isFresh || isAhead(readHealth(host)?.pausedUntil ?? 0)) return entry?.pr;
    const next = await ask(apiUrl, published, entry);
    if (next) writePrivate(file, JSON.stringify(next));
    return next?.pr;
  });
}

async function ask(
  apiUrl: string,
  published: Published,
  entry: Entry | undefined,
): Promise<Entry | undefined> {
  const { host } = published.head;
  const { commit } = published;
  const [{ GitHub, limitedUntil, statusOf }, { findPullRequest }] = await Promise.all([
    import('./github.ts'),
    import('./find-pr.ts'),
  ]);
  const token = await tokenFor(host);
  const github = new GitHub(apiUrl, token, entry?.responses ?? {});
  const report = (health: HostHealth) => writePrivate(healthFile(host), JSON.stringify(health));
  try {
    const pr = await findPullRequest(github, published);
    report({ host, pausedUntil: 0 });
    return {
      pr,
      commit,
      freshUntil: Date.now() + FRESH_MS[token ? 'withToken' : 'withoutToken'],
      responses: github.responses,
    };
  } catch (error) {
    const pausedUntil = limitedUntil(error, Date.now()) || Date.now() + PAUSE_AFTER_FAILURE_MS;
    // A repository that this token cannot see says nothing about the host's others.
    if (statusOf(error) === 404)
      return { pr: null, responses: {}, ...entry, commit, freshUntil: pausedUntil };
    report({ host, pausedUntil, status: Number(statusOf(error)), error: clean(messageOf(error), 200) });
    return entry;
  }
}

// No limit lasts over an hour, so a later time was written under a wrong clock.
function isAhead(time: number): boolean {
  return time > Date.now() && time - Date.now() < 2 * 3_600_000;
}
