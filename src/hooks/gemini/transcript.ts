// The transcript is a change log: a repeated id replaces the earlier record, and $rewindTo takes some back.

import type { AgentEvent } from '../../state/events.ts';
import { MAIN_THREAD } from '../../state/states.ts';
import type { Entry } from '../../summarize/conversation.ts';
import { asFields, asList, asNumber, asText, type Fields, parseJson, textParts } from '../../text/json.ts';
import type { Transcript } from '../adapter.ts';
import { conversationIn, entryOf, measured, recordWith, replied, trailing } from '../common.ts';
import { callEvents, describeStep } from '../steps.ts';

// Gemini CLI records no window size.
export const WINDOW = 1_048_576;
const GEMMA_WINDOW = 256_000;
// The client puts this into the model's mouth.
const AFTER_COMPRESSION = /^(?:Got it\. )?Thanks for the additional context!$/;

export const transcript: Transcript = {
  opening: /"projectHash"/,
  conversationIn,
  follow: () => (line) => {
    const record = line.startsWith('{"$') ? {} : asFields(parseJson(line));
    return trailing(record, eventsOf(record));
  },
  entries: readEntries,
};

function eventsOf(record: Fields): AgentEvent[] {
  const text = textOf(record);
  switch (record.type) {
    case 'gemini':
      return [
        ...contextOf(record),
        ...(AFTER_COMPRESSION.test(text) ? [] : replied(text)),
        ...asList(record.toolCalls).flatMap(({ name, args }) => callEvents(name, args)),
      ];
    case 'user':
      return asList(record.content).some((part) => part.functionResponse)
        ? [{ type: 'answered', thread: MAIN_THREAD }]
        : [];
    case 'info':
      return text === 'Request cancelled.' ? [{ type: 'interrupted' }] : [];
    case 'error':
      return text.includes('API Error') ? [{ type: 'turnFailed', detail: errorText(text) }] : [];
    default:
      return [];
  }
}

function errorText(text: string): string {
  return text.match(/\\*"message\\*": ?\\*"([^"\\{]{1,300})/)?.[1] ?? text;
}

function contextOf({ tokens: usage, model }: Fields): AgentEvent[] {
  return measured(
    asNumber(asFields(usage).input),
    asText(model)?.startsWith('gemma') ? GEMMA_WINDOW : WINDOW,
  );
}

function* readEntries(lines: Iterable<Buffer>): Generator<Entry> {
  const superseded = new Set<unknown>();
  let rewoundTo: unknown;
  for (const line of lines) {
    const record = recordWith(line, ['"id"', '"$']);
    const { removeIds } = asFields(record.$patch);
    if (!superseded.has(record.id))
      yield* entriesIn(record)
        .reverse()
        .map((entry) => ({ ...entry, undone: !!rewoundTo }));
    for (const id of Array.isArray(removeIds) ? removeIds : [record.id]) superseded.add(id);
    rewoundTo = record.id === rewoundTo ? record.$rewindTo : (rewoundTo ?? record.$rewindTo);
  }
}

function entriesIn(record: Fields): Entry[] {
  const text = textOf(record);
  if (record.type === 'user') return text.startsWith('<session_context>') ? [] : entryOf('user', text);
  if (record.type !== 'gemini') return [];
  const steps = asList(record.toolCalls).flatMap(({ name, args }) =>
    entryOf('step', describeStep(name, args)),
  );
  return [...entryOf('agent', text), ...steps];
}

function textOf({ content, displayContent }: Fields): string {
  return withoutFiles(textParts(displayContent ?? content).join('\n'));
}

/** The files that a prompt names with @ are appended to it, and are not the user's words. */
export function withoutFiles(prompt: string): string {
  const [typed = ''] = prompt.split(/--- Content from referenced files ---|\nContent from @/, 1);
  return typed.trim();
}
