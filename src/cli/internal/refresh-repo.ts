import { currentPanes } from '../../ipc/snapshot.ts';
import { refreshCheckout, refreshPullRequest } from '../../refresh/repo.ts';
import { loadSettings } from '../../settings/load.ts';
import type { Input } from '../input.ts';

/** Run by tmux, at the service's request, when no hook is coming. */
export async function run({ args: [key] }: Input): Promise<void> {
  const pane = currentPanes().find((each) => each.key === key);
  const checkout = pane && (await refreshCheckout(pane));
  if (checkout) await refreshPullRequest(pane, checkout, loadSettings().settings);
}
