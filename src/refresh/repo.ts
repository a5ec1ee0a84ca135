import { readCheckout } from '../repo/branch.ts';
import { readPublished } from '../repo/remote.ts';
import type { Settings } from '../settings/table.ts';
import type { Pane } from '../state/pane.ts';
import { postResult } from './result.ts';

/** The branch is posted first, so that it never waits for GitHub. */
export async function refreshRepo(pane: Pane, settings: Settings): Promise<void> {
  const { cwd } = pane.facts;
  if (!cwd) return;
  const checkout = await readCheckout(cwd);
  postResult(pane, {
    type: 'repoRead',
    branch: checkout?.name ?? null,
    headFile: checkout?.headFile ?? null,
  });
  if (!checkout || checkout.detached || !settings['github.enabled']) return;
  const published = await readPublished(cwd, checkout.name);
  const pr =
    published && (await (await import('../repo/pull-request.ts')).readPullRequest(published, settings));
  if (pr !== undefined) postResult(pane, { type: 'prRead', branch: checkout.name, pr });
}
