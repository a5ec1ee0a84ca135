import { statFile } from '../system/read.ts';
import { linesBackwards } from './backwards.ts';
import { type Conversation, conversationOf, type Entry, thinned } from './conversation.ts';

/** Is given a transcript's lines last first, and gives its entries in that order too. */
export type EntryReader = (lines: Iterable<Buffer>) => Iterable<Entry>;

// Once the latest prompt is found, older ones are only worth this much more reading. A reader may look further
// ahead, to tell whether a turn was undone.
const CONTEXT_BYTES = 2 << 20;
const LOOK_AHEAD_BYTES = 16 << 20;
const START_BYTES = 512 << 10;

/** It always reaches back to the user's latest prompt, and takes no longer for a long transcript. */
export function readConversation(path: string, read: EntryReader): Conversation {
  const { recent, unread } = readEnd(path, read);
  const isWhole = unread <= START_BYTES;
  const oldest = recent.findLast(({ undone }) => !undone);
  if (oldest && !isWhole) oldest.followsGap = true;
  const start = read(linesBackwards(path, Math.min(START_BYTES, unread)));
  return conversationOf([...thinned([...recent, ...start])].reverse(), isWhole && recent.length > 0);
}

/** The entries near the end, last first, and how many bytes come before them. */
function readEnd(path: string, read: EntryReader): { recent: Entry[]; unread: number } {
  let unread = statFile(path)?.size ?? 0;
  let limit = Number.NEGATIVE_INFINITY;
  function* lines() {
    for (const line of linesBackwards(path, unread)) {
      if (unread < limit - LOOK_AHEAD_BYTES) return;
      unread = Math.max(0, unread - line.length - 1);
      yield line;
    }
  }
  function* entries() {
    for (const entry of read(lines())) {
      yield entry;
      if (entry.kind === 'user' && !entry.undone) limit = Math.max(limit, unread - CONTEXT_BYTES);
      if (unread < limit && !entry.undone) return;
    }
  }
  const recent = [...thinned(entries())];
  return { recent, unread };
}
