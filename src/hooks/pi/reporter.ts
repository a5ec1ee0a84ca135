import { randomUUID } from 'node:crypto';
import type { Entry } from '../../summarize/conversation.ts';
import { asFields, asList, asNumber, type Fields, textParts } from '../../text/json.ts';
import { entryOf } from '../common.ts';
import { recentEntries, shorten } from '../plugin/entries.ts';
import type { Send } from '../plugin/send.ts';
import { describeStep } from '../steps.ts';
import type { Context, PiApi } from './api.ts';
import { messagesOf, notePipedPrompts } from './prompts.ts';

const event = (type: string, properties: Fields = {}) => ({ type, properties });

/** Calls `send` with a payload whenever the conversation or its state changes. */
export function reportConversation(pi: PiApi, send: Send): void {
  let turn: string | undefined;
  let [isRunning, lastAnswer] = [false, asFields(undefined)];

  // Pi waits for what a handler returns, which only a run that is about to exit needs.
  function report(
    context: Context,
    events: Fields[],
    more: { opens?: boolean; latest?: Fields } = {},
  ): unknown {
    const movesTurn = events.some(({ type }) => type === 'turn.running' || type === 'turn.finished');
    const payload = { ...describeConversation(context, more.latest), turn, opens: more.opens, events };
    const sent = send(payload, more.opens || movesTurn ? 'refresh' : 'refresh-if-due');
    return context.mode === 'tui' ? undefined : sent;
  }

  function startTurn(context: Context, latest?: Fields): void {
    [isRunning, lastAnswer, turn] = [true, {}, randomUUID()];
    report(context, [event('turn.running')], { latest });
  }

  // First, so that its note is there when the prompt is reported.
  notePipedPrompts(pi);
  for (const name of ['session_start', 'session_tree'])
    pi.on(name, (_, context) => void report(context, [event('turn.undone')], { opens: true }));
  for (const name of ['session_info_changed', 'session_compact'])
    pi.on(name, (_, context) => void report(context, []));
  // A turn that an extension starts has no prompt, and begins with its answer.
  pi.on('message_start', ({ message }, context) => {
    const { role } = asFields(message);
    if (role === 'user') startTurn(context, asFields(message));
    else if (role === 'assistant' && !isRunning) startTurn(context);
  });
  pi.on('message_end', ({ message }, context) => {
    if (asFields(message).role !== 'assistant') return;
    lastAnswer = asFields(message);
    const text = shorten(textParts(lastAnswer.content).join('\n'));
    if (text && lastAnswer.stopReason === 'toolUse') report(context, [event('remarked', { text })]);
  });
  pi.on('tool_execution_start', ({ toolName, args }, context) => {
    report(context, [event('tool.called', { tool: toolName, input: args })]);
  });
  // One that opens at rest is the user's own doing, such as an extension's menu.
  pi.on('ui_prompt_start', ({ kind, title }, context) => {
    const asked =
      kind === 'confirm'
        ? event('permission.asked', { permission: title })
        : event('question.asked', { questions: [{ title }] });
    if (isRunning) report(context, [asked]);
  });
  pi.on('ui_prompt_end', (_, context) => void report(context, [event('question.replied')]));
  // Unlike agent_end, this comes once, after any retries.
  pi.on('agent_settled', ({ aborted }, context) => {
    isRunning = false;
    if (aborted || lastAnswer.stopReason === 'aborted') return report(context, [event('turn.interrupted')]);
    const hasFailed = lastAnswer.stopReason === 'error';
    return report(context, [
      hasFailed ? event('turn.failed', { message: lastAnswer.errorMessage }) : event('turn.finished'),
    ]);
  });
}

/** `latest` is a message that is not saved yet. */
function describeConversation(context: Context, latest?: Fields): Fields {
  const { sessionManager, model, modelRegistry } = context;
  const messages = messagesOf(context, latest);
  const usage = context.getContextUsage();
  return {
    session: sessionManager.getSessionId(),
    cwd: context.cwd,
    name: sessionManager.getSessionName(),
    runsOnce: context.mode === 'print' || context.mode === 'json',
    provider: model?.provider,
    model: model?.id,
    isFromExtension: modelRegistry.getRegisteredProviderIds?.().includes(model?.provider ?? '') ?? true,
    // Pi renames its process, which hides its command line from others.
    flags: process.argv.flatMap((arg) => arg.match(/^--?[a-z-]+(?==|$)/)?.[0] ?? []),
    cost: messages.reduce((sum, { usage }) => sum + (asNumber(asFields(asFields(usage).cost).total) ?? 0), 0),
    context: { tokens: usage?.tokens, window: usage?.contextWindow },
    ...recentEntries(messages.flatMap(entriesOf)),
  };
}

function entriesOf({ role, content }: Fields): Entry[] {
  const text = textParts(content).join('\n');
  if (role === 'user') return entryOf('user', text);
  if (role !== 'assistant') return [];
  const calls = asList(content).filter(({ type }) => type === 'toolCall');
  return [
    ...entryOf('agent', text),
    ...calls.flatMap((call) => entryOf('step', describeStep(call.name, call.arguments))),
  ];
}
