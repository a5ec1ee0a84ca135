import { isDeepStrictEqual } from 'node:util';
import { serviceRuns } from '../ipc/servers.ts';
import type { Settings } from '../settings/table.ts';
import type { Pane } from '../state/pane.ts';
import { fileStamp } from '../system/read.ts';
import { postResult } from './result.ts';

/** Posts what has changed. The branch goes first, so that it never waits for GitHub. */
export async function refreshRepo(pane: Pane, settings: Settings, prMayHaveChanged: boolean): Promise<void> {
  const { cwd, checkout: known } = pane.facts;
  if (!cwd) return;
  const isCurrent = known?.cwd === cwd && known.headStamp === fileStamp(known.headFile);
  if (isCurrent && !prMayHaveChanged) return;
  const { readCheckout } = await import('../repo/branch.ts');
  const checkout = await readCheckout(cwd).catch((error) => {
    // The branch that the agent has left must not stay on the bar.
    if (!isCurrent) postResult(pane, { type: 'repoRead', checkout: null });
    throw error;
  });
  const isSame = !!checkout && isDeepStrictEqual(checkout, known);
  if (!isSame) postResult(pane, { type: 'repoRead', checkout: checkout ?? null });
  if (!checkout || checkout.detached || !settings['github.enabled']) return;
  const { readPullRequest } = await import('../repo/pull-request.ts');
  // paneline may have been uninstalled while git ran.
  if (!serviceRuns()) return;
  const pr = await readPullRequest(cwd, checkout.name, settings);
  const isNews = pr !== undefined && !(isSame && isDeepStrictEqual(pr, pane.facts.pr ?? null));
  if (isNews) postResult(pane, { type: 'prRead', branch: checkout.name, pr });
}
