import type { AgentEvent, TimedEvent } from '../../state/events.ts';
import { asFields, asNumber, asText, type Fields, isFields, parseJson, textParts } from '../../text/json.ts';
import type { Transcript } from '../adapter.ts';
import { conversationIn, replied, trailing } from '../common.ts';
import { callEvents } from '../steps.ts';
import { callIn, readEntries, textOf } from './entries.ts';

const TELLS_STATE =
  /"type": ?"(?:turn_context|task_started|task_complete|turn_aborted|token_count|function_call|custom_tool_call|AgentMessage)"/;
const SUBAGENT_NEWS = '<subagent_notification>';

// Codex leaves its own instructions out of the percentage that it shows.
export const BASELINE_TOKENS = 12_000;

export const transcript: Transcript = {
  opening: /"type": ?"(?:session_meta|event_msg)"/,
  conversationIn,
  asideOf: (start) =>
    /"thread_source": ?"tui_side_chat"/.test(start)
      ? start.match(/"forked_from_id": ?"([^"]+)"/)?.[1]
      : undefined,
  follow: () => (line) => {
    if (line.includes(SUBAGENT_NEWS)) return endedSubagents(asFields(parseJson(line)));
    if (!TELLS_STATE.test(line)) return [];
    const record = asFields(parseJson(line));
    const payload = asFields(record.payload);
    return trailing(record, eventsOf(payload.type ?? record.type, payload));
  },
  entries: readEntries,
};

function eventsOf(type: unknown, payload: Fields): AgentEvent[] {
  switch (type) {
    case 'turn_context':
      return [{ type: 'reviewerChosen', automatic: payload.approvals_reviewer === 'auto_review' }];
    // No hook fires for a turn that fails, nor for most that a command runs.
    case 'task_started':
      return [{ type: 'turnStarted', turn: asText(payload.turn_id) }];
    case 'task_complete':
      return [
        isFields(payload.error)
          ? { type: 'turnFailed', detail: errorText(payload.error) }
          : { type: 'turnEnded' },
      ];
    case 'turn_aborted':
      return [{ type: 'interrupted' }];
    case 'token_count':
      return measured(asFields(payload.info));
    case 'item_completed':
      return replied(textOf(payload, 'AgentMessage'));
    case 'function_call':
    case 'custom_tool_call':
      return callEvents(...callIn(payload));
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
