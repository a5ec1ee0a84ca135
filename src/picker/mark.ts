import { post } from '../ipc/post.ts';
import { isBlocked, needsUser } from '../state/states.ts';
import type { View } from '../state/view.ts';

/** Marks an agent read if it waits for the user, and otherwise unread. Returns what to tell the user. */
export function toggleRead({ pane, state }: View): string {
  if (isBlocked(state)) return 'An open dialog needs an answer';
  if (state === 'working') return 'It is still working';
  post({ type: needsUser(state) ? 'markRead' : 'markUnread', pane });
  return needsUser(state) ? 'Marked read' : 'Marked unread';
}
