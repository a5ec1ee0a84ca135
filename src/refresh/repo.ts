// Each of these posts what has changed. The branch goes first, so that it never waits for GitHub.
import { isDeepStrictEqual } from 'node:util';
import { serviceRuns } from '../ipc/servers.ts';
import type { Occasion } from '../repo/answers.ts';
import { accountId, apiUrlOf } from '../repo/hosts.ts';
import { nextPollAt } from '../repo/poll-schedule.ts';
import { readWatch, type Watch, watcherOf, writeWatch } from '../repo/watches.ts';
import type { Settings } from '../settings/table.ts';
import type { Pane } from '../state/pane.ts';
import type { Checkout } from '../state/parts.ts';
import type { PullRequest } from '../state/view-parts.ts';
import { fileStamp } from '../system/read.ts';
import { postResult } from './result.ts';
import { startWatch } from './start-watch.ts';

/** Undefined outside a repository. */
export async function refreshCheckout(pane: Pane): Promise<Checkout | undefined> {
  const { cwd, checkout: known } = pane.facts;
  if (!cwd) return undefined;
  if (known?.cwd === cwd && known.root && known.headStamp === fileStamp(known.headFile)) return known;
  const { readCheckout } = await import('../repo/branch.ts');
  const checkout = await readCheckout(cwd).catch((error) => {
    // The branch that the agent has left must not stay on the bar.
    postResult(pane, { type: 'repoRead', checkout: null });
    throw error;
  });
  postResult(pane, { type: 'repoRead', checkout: checkout ?? null });
  return checkout;
}

/** For a hook. It has the agent's own token, so any polling that follows is done with that. */
export async function refreshPullRequest(pane: Pane, checkout: Checkout, settings: Settings): Promise<void> {
  const occasion = pane.activity.turn === 'none' ? 'glance' : 'turn';
  const watch = await renewPullRequest(pane, checkout, settings, occasion);
  if (watch) startWatch(pane.key, watch);
}

/** For a process that tmux runs, which may lack the token or the address that the agent has. */
export async function refreshPullRequestWithoutHook(
  pane: Pane,
  checkout: Checkout,
  settings: Settings,
): Promise<void> {
  const before = readWatch(pane.key);
  if (before && before.account !== accountId()) {
    if (watcherOf(before.account))
      return writeWatch(pane.key, { ...before, since: Date.now(), dueAt: Date.now() });
    const isElsewhere = before.api && before.api.url !== apiUrlOf(before.api.host, settings);
    if (isElsewhere && before.branch === checkout.name)
      return writeWatch(pane.key, { ...before, dueAt: undefined });
  }
  const watch = await renewPullRequest(pane, checkout, settings, 'glance');
  // A hook that came meanwhile knows better.
  if (watch && isDeepStrictEqual(readWatch(pane.key), before)) startWatch(pane.key, watch);
}

/** Returns how the pull request is to be watched from now on, or undefined when it is not to be looked up. */
export async function renewPullRequest(
  pane: Pane,
  checkout: Checkout,
  settings: Settings,
  occasion: Occasion,
): Promise<Watch | undefined> {
  if (checkout.detached || !settings['github.enabled']) return undefined;
  const { lookUpPullRequest } = await import('../repo/pull-request.ts');
  // paneline may have been uninstalled while git ran.
  if (!serviceRuns()) return undefined;
  const { cwd, name: branch } = checkout;
  const { pr, failure, api, outlook } = await lookUpPullRequest(cwd, branch, settings, occasion);
  const before = readWatch(pane.key);
  const isNewFailure = before?.branch === branch && !!failure && failure !== before.failure;
  if (pr !== undefined) postPullRequest(pane, checkout, pr, isNewFailure);
  const since = occasion === 'poll' && before ? before.since : Date.now();
  const dueAt = outlook && nextPollAt(outlook, since, Date.now());
  return { account: accountId(), branch, api, failure, since, dueAt };
}

function postPullRequest(
  pane: Pane,
  checkout: Checkout,
  pr: PullRequest | null,
  isNewFailure: boolean,
): void {
  const post = (pr: PullRequest | null) => postResult(pane, { type: 'prRead', branch: checkout.name, pr });
  const shown = checkout === pane.facts.checkout ? (pane.facts.pr ?? null) : undefined;
  // A check can start and fail between two lookups. It is news only to a pane that has seen it pending.
  const missedStart = pr && isNewFailure && shown?.checks !== 'pending';
  if (missedStart) post({ ...pr, checks: 'pending', failedCheck: undefined });
  if (missedStart || !isDeepStrictEqual(JSON.parse(JSON.stringify(pr)), shown)) post(pr);
}
