import { currentPanes } from '../../ipc/snapshot.ts';
import { refreshCheckout, refreshPullRequestWithoutHook } from '../../refresh/repo.ts';
import { watchChecks } from '../../refresh/watcher.ts';
import { loadSettings } from '../../settings/load.ts';
import type { Input } from '../input.ts';

/** Run by tmux with a pane's key, when no hook is coming. A refresh that finds pending checks runs it with `watch`. */
export async function run({ args: [key] }: Input): Promise<void> {
  if (key === 'watch') return watchChecks();
  const pane = currentPanes().find((each) => each.key === key);
  const checkout = pane && (await refreshCheckout(pane));
  if (checkout) await refreshPullRequestWithoutHook(pane, checkout, loadSettings().settings);
}
