// wire.jsonl, of which each conversation has one for its main thread.
import { join } from 'node:path';
import type { AgentEvent } from '../../state/events.ts';
import type { Entry } from '../../summarize/conversation.ts';
import { asFields, asNumber, asText, type Fields, parseJson, textParts } from '../../text/json.ts';
import type { Transcript } from '../adapter.ts';
import { entryOf, measured, recordWith, replied, trailing } from '../common.ts';
import { callEvents, describeStep } from '../steps.ts';
import { startsUndoStep, Turns, undoneBy } from './undo.ts';

const MARKS = [
  '"turn.prompt"',
  '"content.part"',
  '"tool.call"',
  '"step.end"',
  '"turn.steer"',
  '"turn.ended"',
  '"context.undo"',
];

export const transcript: Transcript = {
  opening: /^\{"type": ?"metadata", ?"protocol_version"/,
  conversationIn: () => undefined,
  find(configDir, conversation, files) {
    const sessions = join(configDir, 'sessions');
    const folders = files.namesIn(sessions).map((project) => join(sessions, project, conversation));
    const folder = folders.find((each) => files.namesIn(each).length > 0);
    return folder && join(folder, 'agents/main/wire.jsonl');
  },
  follow() {
    const turns = new Turns();
    return (line) => {
      const record = MARKS.some((mark) => line.includes(mark)) ? asFields(parseJson(line)) : {};
      return trailing(record, [...eventsOf(record), ...turns.follow(record, entriesIn(record))]);
    };
  },
  *entries(lines) {
    let toUndo = 0;
    for (const line of lines) {
      const record = recordWith(line, MARKS);
      for (const entry of entriesIn(record)) yield { ...entry, undone: toUndo > 0 };
      toUndo = startsUndoStep(record) ? Math.max(0, toUndo - 1) : toUndo + undoneBy(record);
    }
  },
};

function eventsOf(record: Fields): AgentEvent[] {
  const { type, name, args, part, usage } = asFields(record.event);
  // No prompt's hook fires for a turn that background work or a schedule starts.
  if (record.type === 'turn.prompt' && !isUsers(record)) return [{ type: 'turnStarted', automatic: true }];
  if (record.type === 'turn.ended') return endOf(record);
  if (type === 'tool.call') return callEvents(name, args);
  if (type === 'content.part') return replied(textOf(part));
  const counts = type === 'step.end' ? Object.values(asFields(usage)) : [];
  return measured(counts.reduce<number>((sum, count) => sum + (asNumber(count) ?? 0), 0));
}

// In print mode no hook tells of a turn's end.
function endOf({ reason, error, continuation }: Fields): AgentEvent[] {
  if (continuation === 'turn') return [];
  if (reason === 'completed') return [{ type: 'turnEnded' }];
  if (reason === 'failed') return [{ type: 'turnFailed', detail: asText(asFields(error).message) }];
  return [{ type: 'interrupted' }];
}

function entriesIn(record: Fields): Entry[] {
  const { type, name, args, part } = asFields(record.event);
  if (record.type === 'turn.prompt' && isUsers(record))
    return entryOf('user', textParts(record.input).join('\n'));
  return type === 'tool.call' ? entryOf('step', describeStep(name, args)) : entryOf('agent', textOf(part));
}

const isUsers = ({ origin }: Fields) => asFields(origin).kind === 'user';
const textOf = (part: unknown) => (asFields(part).type === 'text' ? asFields(part).text : undefined);
