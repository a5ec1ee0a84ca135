// A plugin has the whole conversation at hand, and sends only what a summary can use.
import { type Entry, thinned } from '../../summarize/conversation.ts';

const RECENT_ENTRIES = 24;
const ENTRY_LENGTH = 12_000;

/** `all` is oldest first. */
export function recentEntries(all: Entry[]): { entries: Entry[]; isWhole: boolean } {
  const worthSending = [...thinned(all.toReversed())].reverse();
  const request = worthSending.findLast(({ kind }) => kind === 'user');
  const entries = worthSending
    .filter(
      (entry, index) => index === 0 || entry === request || index >= worthSending.length - RECENT_ENTRIES,
    )
    .map(({ kind, text }) => ({ kind, text: shorten(text) }));
  return { entries, isWhole: entries.length === worthSending.length };
}

// A reply asks its question at the end, so the middle goes. The cuts are between words, since masking would
// not know half of a credential.
export function shorten(text: string): string {
  if (text.length <= ENTRY_LENGTH) return text;
  const start = text.slice(0, ENTRY_LENGTH / 2).replace(/[!-~]{1,300}$/, '');
  return `${start}\n\n${text.slice(-ENTRY_LENGTH / 2).replace(/^[!-~]{1,300}/, '')}`;
}
