import type { AgentEvent } from '../../state/events.ts';
import type { Entry } from '../../summarize/conversation.ts';
import { asFields, asList, asNumber, type Fields, parseJson, textParts } from '../../text/json.ts';
import type { Transcript } from '../adapter.ts';
import { conversationIn, entryOf, measured, recordWith, replied, trailing } from '../common.ts';
import { withoutFiles } from '../gemini/transcript.ts';
import { callEvents, describeStep } from '../steps.ts';

const REPLY = '"assistant_output"';

export const transcript: Transcript = {
  opening: /"provenance": ?"(?:real_user|system)"/,
  conversationIn,
  follow: () => (line) => {
    const record = line.includes(REPLY) ? asFields(parseJson(line)) : {};
    return record.type === 'assistant' ? trailing(record, eventsOf(record)) : [];
  },
  // A rewind leaves the undone turns in the file, so only the chain of parents is the conversation.
  *entries(lines) {
    let parent: string | undefined;
    for (const line of lines) {
      const [, id, next = ''] =
        line.toString('utf8', 0, 200).match(/^\{"uuid": ?"([^"]+)", ?"parentUuid": ?"?([^",]+)/) ?? [];
      const undone = parent !== undefined && id !== parent;
      if (id && !undone) parent = next;
      for (const entry of entriesIn(recordWith(line, ['"real_user"', REPLY])).reverse())
        yield { ...entry, undone };
    }
  },
};

function eventsOf(record: Fields): AgentEvent[] {
  return [
    ...measured(
      asNumber(asFields(record.usageMetadata).promptTokenCount),
      asNumber(record.contextWindowSize),
    ),
    ...replied(textOf(record)),
    ...callsOf(record).flatMap(({ name, args }) => callEvents(name, args)),
  ];
}

function entriesIn(record: Fields): Entry[] {
  if (record.type === 'user') return entryOf('user', withoutFiles(textOf(record)));
  if (record.type !== 'assistant') return [];
  const steps = callsOf(record).flatMap(({ name, args }) => entryOf('step', describeStep(name, args)));
  return [...entryOf('agent', textOf(record)), ...steps];
}

const partsOf = ({ message }: Fields) => asList(asFields(message).parts);
const textOf = (record: Fields) => textParts(partsOf(record).filter(({ thought }) => !thought)).join('\n');
const callsOf = (record: Fields) => partsOf(record).map(({ functionCall }) => asFields(functionCall));
