import { loadConversations, type PastConversation } from '../recent/conversations.ts';
import { expireRecent } from '../recent/expiry.ts';
import { requireSettings } from '../settings/load.ts';

/** Those that the settings allow, newest first. No service may have run since the settings changed. */
export function pastConversations(): PastConversation[] {
  requireSettings();
  expireRecent();
  return loadConversations();
}
