import { join } from 'node:path';
import type { Settings } from '../settings/table.ts';
import { withLock } from '../system/lock.ts';
import { makePrivateDir } from '../system/write.ts';
import { Access } from './access.ts';
import { type Answer, readAnswer, writeAnswer } from './answers.ts';
import { githubDir, isAhead } from './cache.ts';
import { GitHubError } from './github-error.ts';
import { outcomeOf, readHealth, writeHealth } from './health.ts';
import { apiUrlOf, tokenFor } from './hosts.ts';
import { type PushedBranch, readPushedBranch } from './remote.ts';

const FRESH_MS = 15_000;
// Without a token, GitHub allows only 60 requests an hour.
const FRESH_WITHOUT_TOKEN_MS = 300_000;

/** The branch's pull request; the last known one when GitHub cannot be asked; undefined when nothing is known. */
export async function readPullRequest(
  cwd: string,
  branch: string,
  settings: Settings,
): Promise<Answer['pr']> {
  makePrivateDir(githubDir());
  const pushed = await readPushedBranch(cwd, branch, (host) => !!apiUrlOf(host, settings));
  const apiUrl = pushed && apiUrlOf(pushed.head.host, settings);
  if (!apiUrl) return null;
  const { host } = pushed.head;
  // One request at a time for each host, as GitHub asks. Panes that wait here find the first one's answer.
  return withLock(join(githubDir(), encodeURIComponent(host)), async () => {
    const last = readAnswer(pushed);
    const isFresh = last?.commit === pushed.commit && isAhead(last.freshUntil);
    if (isFresh && last.hadToken) return last.pr;
    const token = await tokenFor(host);
    if ((isFresh && !token) || isAhead(readHealth(host, token)?.pausedUntil ?? 0)) return last?.pr;
    const next = await ask(apiUrl, token, pushed, last?.responses);
    if (next) writeAnswer(pushed, next);
    return (next ?? last)?.pr;
  });
}

/** Undefined when GitHub would not say, and the health record then has the reason. */
async function ask(
  apiUrl: string,
  token: string | undefined,
  pushed: PushedBranch,
  known: Answer['responses'] = {},
): Promise<Answer | undefined> {
  const { GitHub } = await import('./github.ts');
  const { findPullRequest } = await import('./find-pr.ts');
  const { head, commit } = pushed;
  const github = new GitHub(apiUrl, token, known);
  const refusals = readHealth(head.host, token)?.refusals ?? {};
  const access = new Access(refusals, token ? undefined : FRESH_WITHOUT_TOKEN_MS);
  try {
    const pr = await findPullRequest({ github, access, pushed });
    writeHealth(head.host, token, { pausedUntil: 0, refusals: access.refusals });
    if (!pr && !access.sawEverything) return undefined;
    const freshUntil = Date.now() + (token ? FRESH_MS : FRESH_WITHOUT_TOKEN_MS);
    return { pr, commit, freshUntil, hadToken: !!token, responses: github.responses };
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error;
    writeHealth(head.host, token, { ...outcomeOf(error), refusals: access.refusals });
    return undefined;
  }
}
