// Claude Code's payload shape, as far as Codex and Gemini CLI have taken it over.
import type { AgentEvent, PaneEvent, TimedEvent } from '../state/events.ts';
import type { Report } from '../state/report.ts';
import { MAIN_THREAD } from '../state/states.ts';
import type { Entry } from '../summarize/conversation.ts';
import { asFields, asList, asText, asTime, type Fields, parseJson } from '../text/json.ts';

export function reportOf(payload: Fields, events: AgentEvent[] | undefined): Report | undefined {
  const conversation = asText(payload.session_id);
  if (!conversation || !events) return undefined;
  const { hook_event_name: name, source } = payload;
  const opens = name === 'SessionStart' && source !== 'compact';
  // A subagent's payloads can name its own directory and transcript.
  const place = payload.agent_id
    ? {}
    : { cwd: asText(payload.cwd), transcript: asText(payload.transcript_path), model: asText(payload.model) };
  return {
    conversation,
    hook: asText(name),
    boundary: opens ? 'opens' : name === 'SessionEnd' ? 'closes' : undefined,
    events: [{ type: 'described', details: place }, ...events],
  };
}

export function conversationIn(transcriptStart: string): string | undefined {
  return transcriptStart.match(/"(?:sessionId|session_id)": ?"([^"]+)"/)?.[1];
}

export function threadOf(payload: Fields): string {
  return asText(payload.agent_id) ?? MAIN_THREAD;
}

export function replied(text: unknown): AgentEvent[] {
  return typeof text === 'string' && text.trim() ? [{ type: 'replied', text }] : [];
}

/** Events that read the same from every agent that has them. */
export function commonEvents(payload: Fields): AgentEvent[] | undefined {
  const id = threadOf(payload);
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return payload.source === 'compact' ? [{ type: 'compacted' }] : [];
    case 'SessionEnd':
      return [];
    case 'Interrupt':
      return id === MAIN_THREAD ? [{ type: 'interrupted' }] : [{ type: 'taskEnded', id, cancelled: true }];
    case 'SubagentStart':
      return [{ type: 'taskStarted', task: { id, kind: 'subagent' } }];
    case 'SubagentStop':
      return id === MAIN_THREAD ? [] : [{ type: 'taskEnded', id }];
    default:
      return undefined;
  }
}

/** A tool call in a few words: the question that it asks, or its name and main argument. */
export function describeCall(name: unknown, input: unknown): string | undefined {
  const { questions, command, file_path, path, url, query, pattern, description } = asFields(input);
  const [question] = asList(questions);
  if (question) return asText(question.question) ?? asText(question.title);
  const argument = [command, file_path, path, url, query, pattern, description].find(asText);
  return [asText(name), argument].filter(Boolean).join(' ') || undefined;
}

/** Events from a transcript record, at the time when it was written. */
export function trailing(record: Fields, events: PaneEvent[]): TimedEvent[] {
  const at = asTime(record.time ?? Date.parse(asText(record.timestamp) ?? ''));
  return at ? events.map((event) => ({ ...event, at, trailing: true })) : [];
}

const decoder = new TextDecoder();

/** A transcript's line as a record, if it holds one of `marks`. Decoding is most of what reading costs. */
export function recordWith(line: Buffer, marks: string[]): Fields {
  return marks.some((mark) => line.includes(mark)) ? asFields(parseJson(decoder.decode(line))) : {};
}

export function entryOf(kind: Entry['kind'], text: unknown): Entry[] {
  return typeof text === 'string' && text.trim() ? [{ kind, text: text.trim() }] : [];
}

// With a colon, so that masking takes a question for the label of its answer.
export function answerEntry(question: unknown, answer: unknown): Entry[] {
  return entryOf('answer', `${asText(question)?.replace(/[?？]$/, '') ?? ''}: ${answer}`);
}

export function measured(tokens: number | undefined, window?: number): AgentEvent[] {
  return tokens
    ? [{ type: 'measured', percent: window && Math.round((100 * tokens) / window), tokens, window }]
    : [];
}

/** For `ProcessSigns`, where one of these flags gives the prompt of a run in print mode. */
export function hasPromptFlag(args: string[]): boolean {
  return args.some((arg) => /^(?:-p|--prompt(?:=.*)?)$/s.test(arg));
}
