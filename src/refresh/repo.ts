// Each of these posts what has changed. The branch goes first, so that it never waits for GitHub.
import { isDeepStrictEqual } from 'node:util';
import { serviceRuns } from '../ipc/servers.ts';
import type { Settings } from '../settings/table.ts';
import type { Pane } from '../state/pane.ts';
import type { Checkout } from '../state/parts.ts';
import { fileStamp } from '../system/read.ts';
import { postResult } from './result.ts';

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

export async function refreshPullRequest(pane: Pane, checkout: Checkout, settings: Settings): Promise<void> {
  if (checkout.detached || !settings['github.enabled']) return;
  const { readPullRequest } = await import('../repo/pull-request.ts');
  // paneline may have been uninstalled while git ran.
  if (!serviceRuns()) return;
  const pr = await readPullRequest(checkout.cwd, checkout.name, settings);
  const isSame = checkout === pane.facts.checkout && isDeepStrictEqual(pr, pane.facts.pr ?? null);
  if (pr !== undefined && !isSame) postResult(pane, { type: 'prRead', branch: checkout.name, pr });
}
