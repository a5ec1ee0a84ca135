import { post } from '../ipc/post.ts';
import { serviceRuns } from '../ipc/servers.ts';
import type { RefreshEvent } from '../state/events.ts';
import type { Pane } from '../state/pane.ts';

/** The service drops a result whose pane has moved on to another conversation. */
export function postResult({ key, conversation }: Pane, event: RefreshEvent): void {
  // A result must not start the service, which may have been uninstalled while this hook ran.
  if (serviceRuns()) post({ type: 'result', pane: key, conversation, event });
}
