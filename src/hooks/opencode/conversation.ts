// What the plugin reads of the conversation on screen.
import type { Entry } from '../../summarize/conversation.ts';
import { asList, type Fields } from '../../text/json.ts';
import { answerEntry, entryOf } from '../common.ts';
import { recentEntries, shorten } from '../plugin/entries.ts';
import { describeStep } from '../steps.ts';
import type { OpenCodeEvent } from './follower.ts';
import type { Message, Part, TuiApi } from './tui-api.ts';

// The TUI keeps no more of a conversation than this.
const LOADED_MESSAGES = 100;

export function describeConversation({ state }: TuiApi, id: string): Fields {
  const session = state.session.get(id);
  const all = state.session.messages(id);
  // After /undo the messages stay until the next prompt.
  const undone = all.findIndex((message) => message.id === session?.revert?.messageID);
  const messages = undone < 0 ? all : all.slice(0, undone);
  const request = messages.findLast((message) => message.role === 'user');
  const measured = messages.findLast((message) => message.tokens?.total);
  const models = state.provider.find((provider) => provider.id === measured?.providerID)?.models;
  // An assistant message marked as a summary is a compaction.
  const { entries, isWhole } = recentEntries(
    messages.flatMap((message) =>
      message.summary === true ? [] : entriesOf(message, state.part(message.id)),
    ),
  );
  return {
    session: id,
    turn: request?.id,
    cwd: session?.directory ?? state.path.directory,
    title: session?.title?.startsWith('New session - ') ? undefined : session?.title,
    model: request?.model && `${request.model.providerID}/${request.model.modelID}`,
    cost: all.reduce((sum, message) => sum + (message.cost ?? 0), 0),
    context: { tokens: measured?.tokens?.total, window: models?.[measured?.modelID ?? '']?.limit?.context },
    mcpServers: Object.keys(state.config.mcp ?? {}),
    entries,
    isWhole: isWhole && messages.length < LOADED_MESSAGES,
  };
}

/** The latest tool calls and finished remarks of the turn, each with an id. A quick one's message is no longer the last. */
export function stepsOf({ state }: TuiApi, id: string): [id: string, OpenCodeEvent][] {
  const latest = state.session.messages(id).slice(-3);
  const ofTurn = latest.slice(latest.findLastIndex(({ role }) => role === 'user') + 1);
  const parts = ofTurn.flatMap((message) => (message.summary === true ? [] : state.part(message.id)));
  return parts.flatMap((part): [string, OpenCodeEvent][] => {
    if (isSaid(part) && part.time?.end)
      return [[part.id, { type: 'remarked', properties: { text: shorten(part.text ?? '') } }]];
    if (part.type !== 'tool' || part.state?.status === 'pending') return [];
    return [[part.id, { type: 'tool.called', properties: { tool: part.tool, input: part.state?.input } }]];
  });
}

function entriesOf({ role }: Message, parts: Part[]): Entry[] {
  const text = parts.flatMap((part) => (isSaid(part) ? [part.text] : [])).join('\n');
  return [...entryOf(role === 'user' ? 'user' : 'agent', text), ...parts.flatMap(entriesOfCall)];
}

function entriesOfCall({ tool, state }: Part): Entry[] {
  const answers = asList(state?.input?.questions).flatMap(({ question }, index) => {
    const answer = state?.metadata?.answers?.[index];
    return answer ? answerEntry(question, answer) : [];
  });
  const feedback = state?.error?.match(/^The user rejected .* feedback: ([\s\S]+)/)?.[1];
  return [...entryOf('step', describeStep(tool, state?.input)), ...answers, ...entryOf('refusal', feedback)];
}

function isSaid({ type, synthetic, ignored }: Part): boolean {
  return type === 'text' && !synthetic && !ignored;
}
