import { postIfServed } from '../ipc/post.ts';
import type { RefreshEvent } from '../state/events.ts';
import type { Pane } from '../state/pane.ts';

/** The service drops a result whose pane has moved on to another conversation. */
export function postResult({ key, conversation }: Pane, event: RefreshEvent): void {
  postIfServed({ type: 'result', pane: key, conversation, event });
}
