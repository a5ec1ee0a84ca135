import { join } from 'node:path';
import type { AgentEvent } from '../../state/events.ts';
import type { Wait } from '../../state/parts.ts';
import { MAIN_THREAD } from '../../state/states.ts';
import type { Entry } from '../../summarize/conversation.ts';
import { asFields, asList, asNumber, asText, type Fields, parseJson } from '../../text/json.ts';
import type { Transcript } from '../adapter.ts';
import { answerEntry, conversationIn, entryOf, measured, recordWith, replied, trailing } from '../common.ts';
import { callEvents, describeStep } from '../steps.ts';

const TELLS_STATE =
  /^\{"type": ?"(?:assistant\.message|tool\.execution_(?:start|complete)|permission\.|abort|session\.(?:error|usage_record))/;
const DIALOGS = new Map<unknown, Wait['kind']>([
  ['ask_user', 'question'],
  ['exit_plan_mode', 'plan'],
]);

export const transcript: Transcript = {
  opening: /"producer": ?"copilot/,
  conversationIn,
  find: (configDir, conversation) => join(configDir, 'session-state', conversation, 'events.jsonl'),
  follow() {
    // Calls run side by side, and the end of one does not answer the dialog of another.
    let askingCall: unknown;
    return (line) => {
      const record = TELLS_STATE.test(line) ? asFields(parseJson(line)) : {};
      const [type, data] = [record.type, asFields(record.data)];
      const wait = waitOf(type, data);
      const call = data.toolCallId ?? asFields(data.permissionRequest).toolCallId;
      const events = isSubagents(record) ? [] : eventsOf(type, data);
      if (wait) askingCall = call;
      if (wait) events.push({ type: 'asked', wait });
      else if (call === askingCall && /\.(?:completed|execution_complete)$/.test(`${type}`))
        events.push({ type: 'answered', thread: MAIN_THREAD });
      return trailing(record, events);
    };
  },
  *entries(lines) {
    for (const line of lines) {
      const record = recordWith(line, ['"user.message"', '"assistant.message"', '"human_response.recorded"']);
      if (!isSubagents(record)) yield* entriesIn(record.type, asFields(record.data)).reverse();
    }
  },
};

/** Copilot gives itself a prompt when background work ends. */
export function typedText(prompt: unknown): string | undefined {
  return asText(prompt)?.startsWith('<system_notification>') ? undefined : asText(prompt);
}

function isSubagents({ agentId, data }: Fields): boolean {
  return Boolean(agentId ?? asFields(data).parentToolCallId);
}

function waitOf(type: unknown, data: Fields): Wait | undefined {
  const { fullCommandText, fileName, path, url, toolName, intention } = asFields(data.permissionRequest);
  const { question, message, summary } = asFields(data.arguments);
  const detail = asText(
    [question, message, summary, fullCommandText, fileName, path, url, toolName, intention].find(asText),
  );
  const isPermission = type === 'permission.requested' && !data.resolvedByHook;
  const kind = isPermission ? 'permission' : type === 'tool.execution_start' && DIALOGS.get(data.toolName);
  return kind ? { thread: MAIN_THREAD, kind, detail } : undefined;
}

function eventsOf(type: unknown, data: Fields): AgentEvent[] {
  const { inputTokens, maxPromptTokens, interactionType } = asFields(data.usage);
  switch (type) {
    case 'assistant.message':
      return replied(data.content);
    case 'tool.execution_start':
      return callEvents(data.toolName, data.arguments);
    case 'abort':
      return [{ type: 'interrupted' }];
    case 'session.error':
      return [{ type: 'turnFailed', detail: asText(data.message) }];
    case 'session.usage_record':
      return interactionType === 'conversation-agent'
        ? measured(asNumber(inputTokens), asNumber(maxPromptTokens))
        : [];
    default:
      return [];
  }
}

function entriesIn(type: unknown, { content, source, toolRequests, response }: Fields): Entry[] {
  // A skill's text comes as a message with a source.
  if (type === 'user.message') return source && source !== 'user' ? [] : entryOf('user', typedText(content));
  const answer = asFields(response);
  if (answer.responseKind === 'ask_user')
    return answerEntry(answer.message, Object.values(asFields(answer.content)));
  if (type !== 'assistant.message') return [];
  const steps = asList(toolRequests).flatMap((call) =>
    entryOf('step', describeStep(call.name, call.arguments)),
  );
  return [...entryOf('agent', content), ...steps];
}
