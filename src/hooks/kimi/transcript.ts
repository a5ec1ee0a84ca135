// wire.jsonl, of which each conversation has one for its main thread.
import { join } from 'node:path';
import type { AgentEvent } from '../../state/events.ts';
import type { Entry } from '../../summarize/conversation.ts';
import { asFields, asNumber, type Fields, parseJson, textParts } from '../../text/json.ts';
import type { Transcript } from '../adapter.ts';
import { entryOf, measured, recordWith, replied, trailing } from '../common.ts';
import { callEvents, describeStep } from '../steps.ts';

const MARKS = ['"turn.prompt"', '"content.part"', '"tool.call"', '"step.end"'];

export const transcript: Transcript = {
  opening: /^\{"type": ?"metadata", ?"protocol_version"/,
  conversationIn: () => undefined,
  find(configDir, conversation, files) {
    const sessions = join(configDir, 'sessions');
    const folders = files.namesIn(sessions).map((project) => join(sessions, project, conversation));
    const folder = folders.find((each) => files.namesIn(each).length > 0);
    return folder && join(folder, 'agents/main/wire.jsonl');
  },
  follow: () => (line) => {
    const record = MARKS.some((mark) => line.includes(mark)) ? asFields(parseJson(line)) : {};
    return trailing(record, eventsOf(record));
  },
  *entries(lines) {
    for (const line of lines) yield* entriesIn(recordWith(line, MARKS));
  },
};

function eventsOf(record: Fields): AgentEvent[] {
  const { type, name, args, part, usage } = asFields(record.event);
  // No prompt's hook fires for a turn that background work or a schedule starts.
  if (record.type === 'turn.prompt' && !isUsers(record)) return [{ type: 'turnStarted', automatic: true }];
  if (type === 'tool.call') return callEvents(name, args);
  if (type === 'content.part') return replied(textOf(part));
  const counts = type === 'step.end' ? Object.values(asFields(usage)) : [];
  return measured(counts.reduce<number>((sum, count) => sum + (asNumber(count) ?? 0), 0));
}

function entriesIn(record: Fields): Entry[] {
  const { type, name, args, part } = asFields(record.event);
  if (record.type === 'turn.prompt' && isUsers(record))
    return entryOf('user', textParts(record.input).join('\n'));
  return type === 'tool.call' ? entryOf('step', describeStep(name, args)) : entryOf('agent', textOf(part));
}

const isUsers = ({ origin }: Fields) => asFields(origin).kind === 'user';
const textOf = (part: unknown) => (asFields(part).type === 'text' ? asFields(part).text : undefined);
