import { rmSync } from 'node:fs';
import { summariesAreOn } from '../settings/exclusion.ts';
import { loadSettings } from '../settings/load.ts';
import type { Settings } from '../settings/table.ts';
import { loadFolders } from '../summarize/saved.ts';
import { recentDir } from '../system/paths.ts';
import { removeAbandonedCopies, removeOlderThan } from '../system/write.ts';
import {
  conversationsDir,
  forgetConversation,
  keyOf,
  loadConversations,
  type PastConversation,
} from './conversations.ts';
import { rostersDir } from './rosters.ts';

const KEEP_MS = 30 * 86_400_000;

/** Deletes what is too old, and what the settings no longer allow. */
export function expireRecent(): void {
  for (const folder of [conversationsDir(), rostersDir()]) {
    removeOlderThan(folder, KEEP_MS);
    removeAbandonedCopies(folder);
  }
  const { settings, problem } = loadSettings();
  // A slip in the settings turns summaries off for the moment, which must not cost a month of conversations.
  if (problem) return;
  if (!settings['summary.enabled']) rmSync(recentDir(), { recursive: true, force: true });
  for (const conversation of loadConversations())
    if (!mayBeKept(conversation, settings)) forgetConversation(keyOf(conversation));
}

function mayBeKept({ agent, id, folders, activeAt }: PastConversation, settings: Settings): boolean {
  // It may have gone on into an excluded folder since it was last saved.
  const everywhere = [...folders, ...(loadFolders(agent, id) ?? [])];
  return Date.now() - activeAt < KEEP_MS && summariesAreOn(settings, { folders: everywhere });
}
