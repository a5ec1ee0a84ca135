// A conversation, as far as a summary may be made from it.

export const ENTRY_KINDS = [
  'user',
  'expansion',
  'plan',
  'intent',
  'answer',
  'refusal',
  'agent',
  'step',
] as const;

/**
 * One part of a conversation that a summary may be made from: a prompt of the `user`, the `expansion` of a
 * command, an approved `plan`, the `intent` that a compaction wrote down, an `answer` to a question, a `refusal`
 * of a tool call, the words of the `agent`, or a `step`.
 */
export interface Entry {
  kind: (typeof ENTRY_KINDS)[number];
  text: string;
  /** The user has taken its turn back. */
  undone?: boolean;
  /** What came just before it has not been read. */
  followsGap?: boolean;
}

export interface Conversation {
  /** Oldest first. Of a long conversation, the start and the end. */
  entries: Entry[];
  /** Prompts that the user has taken back. */
  undone: string[];
  /** The latest prompt is the first after some were taken back. */
  wasRewound: boolean;
  /** Nothing is left out between the start and the end. */
  isWhole: boolean;
}

const MOST_STEPS = 5;

export function conversationOf(all: Entry[], isWhole: boolean): Conversation {
  return {
    entries: all.filter(({ undone }) => !undone),
    undone: promptsOf(all.filter(({ undone }) => undone)),
    wasRewound: all.filter(({ kind }) => kind === 'user').at(-2)?.undone ?? false,
    isWhole,
  };
}

export function promptsOf(entries: Entry[]): string[] {
  return entries.flatMap(({ kind, text }) => (kind === 'user' ? text : []));
}

/** Of entries that come last first, leaves out all but each turn's last reply and the last turn's last steps. */
export function* thinned(entries: Iterable<Entry>): Generator<Entry> {
  let [steps, hasReply] = [0, false];
  for (const entry of entries) {
    const { kind, undone } = entry;
    if (
      undone ? kind !== 'user' : (kind === 'agent' && hasReply) || (kind === 'step' && steps++ >= MOST_STEPS)
    )
      continue;
    if (!undone && kind === 'user') [steps, hasReply] = [MOST_STEPS, false];
    hasReply ||= kind === 'agent';
    yield entry;
  }
}

/** Whether the transcript has caught up with what a hook has told. */
export function holds({ entries }: Conversation, latest: Entry): boolean {
  // A quick reply can be there already when a prompt's hook reads it.
  const last = entries.findLast(({ kind }) => kind === 'user' || kind === latest.kind);
  return last?.kind === latest.kind && last.text.trim() === latest.text.trim();
}

export function withLatest(conversation: Conversation, latest: Entry | undefined): Entry[] {
  if (!latest || holds(conversation, latest)) return conversation.entries;
  return [...thinned([...conversation.entries, latest].reverse())].reverse();
}
