import type { AgentEvent, TimedEvent } from '../../state/events.ts';
import type { Exchange } from '../../summarize/conversation.ts';
import { asFields, asNumber, asText, type Fields, isFields, parseJson, textParts } from '../../text/json.ts';
import type { Transcript } from '../adapter.ts';
import { conversationIn, trailing } from '../common.ts';

const TELLS_STATE = /"type": ?"(?:turn_context|task_complete|turn_aborted|token_count)"/;
const SUBAGENT_NEWS = '<subagent_notification>';
const ROLES = new Map<unknown, Exchange['role']>([
  ['UserMessage', 'user'],
  ['AgentMessage', 'assistant'],
]);

// Codex leaves its own instructions out of the percentage that it shows.
const BASELINE_TOKENS = 12_000;

export const transcript: Transcript = {
  opening: /"type": ?"(?:session_meta|event_msg)"/,
  conversationIn,
  events(line) {
    if (line.includes(SUBAGENT_NEWS)) return endedSubagents(asFields(parseJson(line)));
    if (!TELLS_STATE.test(line)) return [];
    const record = asFields(parseJson(line));
    const payload = asFields(record.payload);
    return trailing(record, eventsOf(record.type === 'event_msg' ? payload.type : record.type, payload));
  },
  mayHoldText: (line) => [...ROLES.keys()].some((type) => line.includes(`"${type}"`)),
  exchangeReader: () => exchangeOf,
};

function eventsOf(type: unknown, payload: Fields): AgentEvent[] {
  switch (type) {
    case 'turn_context':
      return [{ type: 'reviewerChosen', automatic: payload.approvals_reviewer === 'auto_review' }];
    case 'task_complete':
      // No hook fires for a turn that fails.
      return isFields(payload.error) ? [{ type: 'turnFailed', detail: errorText(payload.error) }] : [];
    case 'turn_aborted':
      return [{ type: 'interrupted' }];
    case 'token_count':
      return measured(asFields(payload.info));
    default:
      return [];
  }
}

// No hook fires for a subagent that fails.
function endedSubagents(record: Fields): TimedEvent[] {
  const ids = textParts(asFields(record.payload).content).flatMap((text) =>
    text.startsWith(SUBAGENT_NEWS) ? (text.match(/"agent_path": ?"([^"]+)"/)?.[1] ?? []) : [],
  );
  return trailing(
    record,
    ids.map((id) => ({ type: 'taskEnded', id })),
  );
}

// The message is sometimes the server's whole JSON answer.
function errorText({ message }: Fields): string | undefined {
  return asText(asFields(asFields(parseJson(asText(message) ?? '')).error).message) ?? asText(message);
}

function measured(info: Fields): AgentEvent[] {
  const tokens = asNumber(asFields(info.last_token_usage).total_tokens);
  const window = asNumber(info.model_context_window);
  if (!tokens || !window || window <= BASELINE_TOKENS) return [];
  const percent = Math.round((100 * Math.max(0, tokens - BASELINE_TOKENS)) / (window - BASELINE_TOKENS));
  return [
    { type: 'measured', percent, tokens, window },
    { type: 'described', details: { tokens: asNumber(asFields(info.total_token_usage).total_tokens) } },
  ];
}

// response_item records repeat the same text, mixed with injected context.
function exchangeOf(record: Fields): Exchange | undefined {
  const { type, content } = asFields(asFields(record.payload).item);
  const role = record.type === 'event_msg' ? ROLES.get(type) : undefined;
  const text = textParts(content).join('\n').trim();
  return role && text ? { role, text } : undefined;
}
