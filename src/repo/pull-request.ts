import { join } from 'node:path';
import type { Settings } from '../settings/table.ts';
import { withLock } from '../system/lock.ts';
import { makePrivateDir } from '../system/write.ts';
import { type Answer, type Occasion, readAnswer, writeAnswer } from './answers.ts';
import type { Question } from './ask.ts';
import { covers, waitsUntil } from './awaited.ts';
import { type Funds, fundsOf } from './budget.ts';
import { githubDir, isAhead } from './cache.ts';
import { readHealth } from './health.ts';
import { apiUrlOf, tokenFor } from './hosts.ts';
import { type Outlook, pollFreshMs } from './poll-schedule.ts';
import { readPushedBranch } from './remote.ts';

// A pull request can be merged, or get a new commit, while its checks are pending.
const SEARCH_WITHOUT_TOKEN_MS = 900_000;

export interface Lookup {
  /** The last known one when GitHub cannot be asked, and undefined when nothing is known. */
  pr: Answer['pr'];
  /** The id of the failed check that `pr` names. */
  failure?: string;
  api?: { host: string; url: string };
  /** Undefined when asking again would be of no use. */
  outlook?: Outlook;
}

export async function lookUpPullRequest(
  cwd: string,
  branch: string,
  settings: Settings,
  occasion: Occasion,
): Promise<Lookup> {
  makePrivateDir(githubDir());
  const pushed = await readPushedBranch(cwd, branch, (host) => !!apiUrlOf(host, settings));
  const apiUrl = pushed && apiUrlOf(pushed.head.host, settings);
  if (!apiUrl) return { pr: null };
  const { host } = pushed.head;
  const token = await tokenFor(host);
  const question = () => ({ apiUrl, token, pushed, occasion, last: readAnswer(pushed) });
  // One request at a time for each host, as GitHub asks. Panes that wait here find the first one's answer.
  const result = await withLock(join(githubDir(), encodeURIComponent(host)), () => renew(question()));
  const latest = question();
  return {
    pr: latest.last?.pr,
    failure: latest.last?.course?.failures[0],
    api: { host, url: apiUrl },
    outlook: result === 'refused' ? undefined : outlookOf(latest),
  };
}

/** Saves a new answer, if one is due and can be had. */
async function renew(question: Question): Promise<'refused' | undefined> {
  const { pushed, token, occasion } = question;
  const health = readHealth(pushed.head.host, token);
  const funds = fundsOf(health?.spent, !!token, Date.now());
  if (isFresh(question, funds) || isAhead(health?.pausedUntil ?? 0)) return undefined;
  if (occasion === 'poll' && funds === 'spent') return undefined;
  const answer = await askThriftily(question);
  if (answer) writeAnswer(pushed, answer);
  const after = readHealth(pushed.head.host, token);
  // An outage or a limit passes. A bad token or a repository's refusal does not.
  return !answer && (!after?.error || after.status === 401) ? 'refused' : undefined;
}

function isFresh({ last, pushed, token, occasion }: Question, funds: Funds): boolean {
  if (!last?.course || (token && !last.hadToken)) return false;
  if (occasion === 'poll') return isAhead(last.course.askedAt + pollFreshMs(!!token));
  // A turn can open a pull request or run a check again, so it shares only the answer to another turn.
  const mayBeOvertaken = occasion === 'turn' && last.course.occasion !== 'turn' && funds === 'ample';
  return !mayBeOvertaken && covers(last, pushed) && isAhead(last.freshUntil);
}

// Without a token even "not modified" counts, so a poll asks for only the lists that hold a pending check.
async function askThriftily(question: Question): Promise<Answer | undefined> {
  const { ask } = await import('./ask.ts');
  const { last, pushed, token, occasion } = question;
  const { waitsOn: only = [], searchedAt = 0 } = last?.course ?? {};
  const isKnown = covers(last, pushed) && isAhead(searchedAt + SEARCH_WITHOUT_TOKEN_MS);
  if (token || occasion !== 'poll' || only.length === 0 || !isKnown) return ask(question);
  const answer = await ask({ ...question, only });
  if (!answer || answer.course?.waitsOn.length) return answer;
  // Polling is about to end, and another list may have got a check meanwhile.
  return (await ask({ ...question, last: answer })) ?? answer;
}

function outlookOf({ last, pushed, token }: Question): Outlook {
  const { pausedUntil = 0, spent } = readHealth(pushed.head.host, token) ?? {};
  return {
    waitsUntil: waitsUntil(last, pushed),
    askedAt: last?.course?.askedAt ?? 0,
    pausedUntil: isAhead(pausedUntil) ? pausedUntil : 0,
    hasToken: !!token,
    funds: fundsOf(spent, !!token, Date.now()),
  };
}
