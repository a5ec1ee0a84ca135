// One round of requests about a branch, and the record of how it went.
import { Access } from './access.ts';
import type { Answer, Occasion } from './answers.ts';
import { fundsOf, withinHour } from './budget.ts';
import { type Check, failuresOf, isPending, readChecks, verdictOf } from './checks.ts';
import { type Found, findPullRequest } from './find-pr.ts';
import { GitHub } from './github.ts';
import { GitHubError } from './github-error.ts';
import { type Outcome, outcomeOf, readHealth, writeHealth } from './health.ts';
import { stateOf } from './pull.ts';
import { readReadiness } from './readiness.ts';
import type { PushedBranch } from './remote.ts';

const FRESH_MS = 15_000;
// Without a token, GitHub allows only 60 requests an hour.
const FRESH_WITHOUT_TOKEN_MS = 300_000;

export interface Question {
  apiUrl: string;
  token: string | undefined;
  pushed: PushedBranch;
  occasion: Occasion;
  last: Answer | undefined;
  /** Asks for only these lists of checks, and takes all else from the last answer. */
  only?: string[];
}

/** Undefined when GitHub would not say, and the health record then has the reason. */
export async function ask(question: Question): Promise<Answer | undefined> {
  const { apiUrl, token, pushed, occasion, last, only } = question;
  const health = readHealth(pushed.head.host, token);
  const github = new GitHub(apiUrl, token, last?.responses ?? {}, only);
  const access = new Access(health?.refusals ?? {}, token ? undefined : FRESH_WITHOUT_TOKEN_MS);
  // What few requests there are go to the checks.
  const canAffordMore =
    fundsOf(health?.spent, !!token, Date.now()) === 'ample' && (!!token || occasion !== 'poll');
  let outcome: Outcome = { pausedUntil: 0 };
  try {
    const found = await findPullRequest({ github, access, pushed });
    if (!found && !access.sawEverything) return undefined;
    const answer = await answerTo(question, github, found, canAffordMore);
    if (github.limit) outcome = outcomeOf(github.limit);
    return answer;
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error;
    outcome = outcomeOf(error);
    return undefined;
  } finally {
    const spent = [...withinHour(health?.spent, Date.now()), ...Array(github.charged).fill(Date.now())];
    writeHealth(pushed.head.host, token, { ...outcome, refusals: access.refusals, spent });
  }
}

async function answerTo(
  question: Question,
  github: GitHub,
  found: Found | undefined,
  withReadiness: boolean,
): Promise<Answer> {
  const { token, pushed, last } = question;
  const open = found?.pull.state === 'open' ? found : undefined;
  const checks = open ? await readChecks(github, open.base, open.pull.head.sha) : [];
  const failures = failuresOf(checks, last?.course?.failures ?? []);
  const course = courseOf(question, open?.pull.head.sha, checks, failures);
  const before = open && last?.pr?.url === open.pull.html_url ? last.pr : undefined;
  // A new commit may be the one that resolves the conflicts.
  const isSameHead = course.head?.commit === last?.course?.head?.commit;
  const known = { review: before?.review, hasConflicts: isSameHead ? before?.hasConflicts : undefined };
  const pr = found && {
    number: found.pull.number,
    state: stateOf(found.pull),
    checks: verdictOf(checks),
    url: found.pull.html_url,
    failedCheck: failures[0]?.name,
    ...(open && withReadiness ? await readReadiness(github, open, known) : known),
  };
  const freshUntil = Date.now() + (token ? FRESH_MS : FRESH_WITHOUT_TOKEN_MS);
  const { responses } = github;
  return { pr: pr ?? null, commit: pushed.commit, freshUntil, hadToken: !!token, responses, course };
}

function courseOf(
  { pushed, occasion, last, only }: Question,
  commit: string | undefined,
  checks: Check[],
  failures: Check[],
): NonNullable<Answer['course']> {
  const now = Date.now();
  const before = last?.course;
  const since = before?.head && before.head.commit === commit ? before.head.since : now;
  return {
    occasion,
    askedAt: now,
    searchedAt: only && before ? before.searchedAt : now,
    pushed: pushed.lastPush?.commit,
    head: commit ? { commit, since } : undefined,
    waitsOn: [...new Set(checks.filter(isPending).map(({ list }) => list))],
    failures: failures.map(({ id }) => id),
  };
}
