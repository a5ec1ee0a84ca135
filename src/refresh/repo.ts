import { isDeepStrictEqual } from 'node:util';
import type { Settings } from '../settings/table.ts';
import type { Checkout } from '../state/events.ts';
import type { Pane } from '../state/pane.ts';
import { fileStamp } from '../system/read.ts';
import { postResult } from './result.ts';

/** Posts what has changed. The branch goes first, so that it never waits for GitHub. */
export async function refreshRepo(pane: Pane, settings: Settings, prMayHaveChanged: boolean): Promise<void> {
  const { cwd, checkout: known } = pane.facts;
  if (!cwd) return;
  const isKnown = known?.cwd === cwd && known.headStamp === fileStamp(known.headFile);
  const checkout = isKnown ? known : await (await import('../repo/branch.ts')).readCheckout(cwd);
  if (!isKnown) postResult(pane, { type: 'repoRead', checkout: checkout ?? null });
  if (!checkout || checkout.detached || !settings['github.enabled'] || (isKnown && !prMayHaveChanged)) return;
  const pr = await lookUpPr(checkout, settings);
  const isNews = pr !== undefined && !(isKnown && isDeepStrictEqual(pr, pane.facts.pr ?? null));
  if (isNews) postResult(pane, { type: 'prRead', branch: checkout.name, pr });
}

async function lookUpPr({ cwd, name }: Checkout, settings: Settings) {
  const published = await (await import('../repo/remote.ts')).readPublished(cwd, name);
  return published && (await import('../repo/pull-request.ts')).readPullRequest(published, settings);
}
