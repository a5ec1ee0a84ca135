import type { AgentEvent } from '../../state/events.ts';
import { MAIN_THREAD } from '../../state/states.ts';
import type { Exchange } from '../../summarize/conversation.ts';
import { asFields, asList, asText, type Fields, parseJson, textParts } from '../../text/json.ts';
import type { Transcript } from '../adapter.ts';
import { conversationIn, replied, trailing } from '../common.ts';
import { describeTool, loopsOf } from './payload.ts';
import { typedText } from './prompt.ts';

// Most lines are copies of requests and other bulk. Quotes within JSON strings are escaped, so only
// a record's own structure can match these.
const TELLS_STATE = /"type": ?"(?:user|assistant|system|call-started|queue-operation|session_cron_carry)"/;
const TEXT_MARKS = ['"user"', '"assistant"', '"queued_command"'];

export const transcript: Transcript = {
  conversationIn,
  events(line) {
    if (!TELLS_STATE.test(line)) return [];
    const record = asFields(parseJson(line));
    return record.isSidechain ? [] : trailing(record, eventsOf(record));
  },
  mayHoldText: (line) =>
    !line.includes('"type":"tool_result"') && TEXT_MARKS.some((mark) => line.includes(mark)),
  exchangeReader: () => exchangeOf,
};

function eventsOf(record: Fields): AgentEvent[] {
  switch (record.type) {
    case 'user':
      return userEvents(record);
    case 'assistant':
      return record.isApiErrorMessage
        ? [{ type: 'turnFailed', detail: textOf(record) }]
        : replied(exchangeOf(record)?.text);
    case 'system':
      if (asFields(record.promptHookNotice).kind === 'blocked') return [{ type: 'interrupted' }];
      return endsTurn(record) ? [{ type: 'turnEnded' }] : [];
    case 'call-started':
      return [
        { type: 'answered', thread: MAIN_THREAD, details: [describeTool(record.name, record.input) ?? ''] },
      ];
    case 'queue-operation':
      return endedTask(asText(record.content) ?? '');
    case 'attachment':
      return [{ type: 'loopsChanged', loops: loopsOf(asFields(record.attachment).tasks) }];
    default:
      return [];
  }
}

function userEvents(record: Fields): AgentEvent[] {
  const text = textOf(record);
  const shell = asText(asFields(record.toolUseResult).backgroundTaskId);
  if (shell) return [{ type: 'taskStarted', task: { id: shell, kind: 'shell' } }];
  if (text.startsWith('[Request interrupted by user')) return [{ type: 'interrupted' }];
  if (text.startsWith('Stop hook feedback:')) return [{ type: 'turnResumed' }];
  // A queued prompt starts its turn with no hook.
  return record.promptSource
    ? [{ type: 'turnStarted', turn: asText(record.promptId), automatic: !exchangeOf(record) }]
    : [];
}

function endsTurn({ subtype, hookErrors }: Fields): boolean {
  return subtype === 'stop_hook_summary' && Array.isArray(hookErrors) && hookErrors.length === 0;
}

function endedTask(notification: string): AgentEvent[] {
  const id = notification.match(/^<task-notification>\s*<task-id>([^<]+)/)?.[1];
  const status = notification.match(/<status>(completed|failed|killed|stopped)</)?.[1];
  return id && status
    ? [{ type: 'taskEnded', id, cancelled: status === 'killed' || status === 'stopped' }]
    : [];
}

function exchangeOf(record: Fields): Exchange | undefined {
  if (record.isSidechain || record.isMeta || record.isCompactSummary || record.isApiErrorMessage)
    return undefined;
  const { content, model } = asFields(record.message);
  if (record.type === 'assistant') {
    const text = model === '<synthetic>' ? '' : textOf(record).trim();
    return text ? { role: 'assistant', text } : undefined;
  }
  if (record.type === 'user' && !asList(content).some((part) => part.type === 'tool_result')) {
    return request(content, record.origin);
  }
  const { type, prompt, origin } = asFields(record.attachment);
  return type === 'queued_command' ? request(prompt, origin) : undefined;
}

// Older clients write no origin.
function request(content: unknown, origin: unknown): Exchange | undefined {
  if ((asFields(origin).kind ?? 'human') !== 'human') return undefined;
  const text = textParts(content)
    .flatMap((part) => typedText(part) ?? [])
    .join('\n');
  return text ? { role: 'user', text } : undefined;
}

function textOf(record: Fields): string {
  return textParts(asFields(record.message).content).join('\n');
}
