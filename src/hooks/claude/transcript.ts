import type { AgentEvent, TimedEvent } from '../../state/events.ts';
import { MAIN_THREAD } from '../../state/states.ts';
import { asFields, asList, asText, type Fields, parseJson } from '../../text/json.ts';
import type { Transcript } from '../adapter.ts';
import { conversationIn, replied, trailing } from '../common.ts';
import { callEvents } from '../steps.ts';
import { readEntries } from './chain.ts';
import { decisionIn, promptIn, replyIn, textOf } from './entries.ts';
import { describeTool, loopsOf } from './payload.ts';

// Most lines are copies of requests and other bulk. Quotes within JSON strings are escaped, so only
// a record's own structure can match these.
const TELLS_STATE =
  /"type": ?"(?:user|assistant|system|call-started|queue-operation|session_cron_carry|ai-title|custom-title)"/;
const RECAP_HINT = /\s*\([^()]*\/config[^()]*\)\s*$/;

export const transcript: Transcript = {
  conversationIn,
  events(line) {
    if (!TELLS_STATE.test(line)) return [];
    const record = asFields(parseJson(line));
    return record.isSidechain ? [] : [...timeless(record), ...trailing(record, eventsOf(record))];
  },
  entries: readEntries,
};

// These hold however old they are.
function timeless({ aiTitle, customTitle, message, requestedModel }: Fields): TimedEvent[] {
  if (aiTitle || customTitle)
    return [{ type: 'named', title: asText(aiTitle), name: asText(customTitle), at: 0 }];
  const model = asText(requestedModel ?? asFields(message).model);
  return model && model !== '<synthetic>' ? [{ type: 'described', details: { model }, at: 0 }] : [];
}

function eventsOf(record: Fields): AgentEvent[] {
  switch (record.type) {
    case 'user':
      return userEvents(record);
    case 'assistant':
      return record.isApiErrorMessage
        ? [{ type: 'turnFailed', detail: textOf(record) }]
        : [...replied(replyIn(record)), ...calls(record)];
    case 'system':
      if (record.subtype === 'away_summary')
        return [{ type: 'recapped', text: `${record.content}`.replace(RECAP_HINT, '') }];
      if (asFields(record.promptHookNotice).kind === 'blocked') return [{ type: 'interrupted' }];
      return endsTurn(record) ? [{ type: 'turnEnded' }] : [];
    case 'call-started':
      return [
        { type: 'answered', thread: MAIN_THREAD, details: [describeTool(record.name, record.input) ?? ''] },
        ...callEvents(record.name, record.input),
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
  const plan = asText(decisionIn(record).plan);
  if (plan) return [{ type: 'planApproved', plan }];
  if (shell) return [{ type: 'taskStarted', task: { id: shell, kind: 'shell' } }];
  if (text.startsWith('[Request interrupted by user')) return [{ type: 'interrupted' }];
  if (text.startsWith('Stop hook feedback:')) return [{ type: 'turnResumed' }];
  // A queued prompt starts its turn with no hook.
  const prompt = record.promptSource ? promptIn(record) : undefined;
  return record.promptSource
    ? [{ type: 'turnStarted', turn: asText(record.promptId), prompt, automatic: !prompt }]
    : [];
}

function calls({ message }: Fields): AgentEvent[] {
  return asList(asFields(message).content).flatMap(({ type, name, input }) =>
    type === 'tool_use' ? callEvents(name, input) : [],
  );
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
