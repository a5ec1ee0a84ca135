// The part of OpenCode's TUI plugin API that the plugin uses, and what it reads from it.
import type { Fields } from '../../text/json.ts';
import type { OpenCodeEvent } from './follower.ts';

interface Message {
  id: string;
  role: 'user' | 'assistant';
  providerID?: string;
  modelID?: string;
  model?: { providerID: string; modelID: string };
  summary?: unknown;
  cost?: number;
  tokens?: { total?: number };
}

export interface TuiApi {
  route: { current: { params?: { sessionID?: string } } };
  event: { on(type: string, handler: (event: OpenCodeEvent) => void): unknown };
  lifecycle: { onDispose(handler: () => void): unknown };
  state: {
    path: { directory: string };
    config: { mcp?: Fields };
    provider: { id: string; models: Record<string, { limit?: { context?: number } }> }[];
    part(message: string): { type: string; text?: string; synthetic?: boolean; ignored?: boolean }[];
    session: {
      get(id: string): { parentID?: string; title?: string; directory?: string } | undefined;
      messages(id: string): Message[];
      status(id: string): Fields | undefined;
      permission(id: string): Fields[];
      question(id: string): Fields[];
    };
  };
}

const EXCHANGES = 10;
const EXCHANGE_LENGTH = 20_000;

export function describeConversation({ state }: TuiApi, id: string): Fields {
  const session = state.session.get(id);
  const messages = state.session.messages(id);
  const request = messages.findLast((message) => message.role === 'user');
  const measured = messages.findLast((message) => message.tokens?.total);
  const models = state.provider.find((provider) => provider.id === measured?.providerID)?.models;
  return {
    session: id,
    turn: request?.id,
    cwd: session?.directory ?? state.path.directory,
    title: session?.title?.startsWith('New session - ') ? undefined : session?.title,
    model: request?.model && `${request.model.providerID}/${request.model.modelID}`,
    cost: messages.reduce((sum, message) => sum + (message.cost ?? 0), 0),
    context: { tokens: measured?.tokens?.total, window: models?.[measured?.modelID ?? '']?.limit?.context },
    mcpServers: Object.keys(state.config.mcp ?? {}),
    exchanges: recentExchanges(state, messages),
  };
}

function recentExchanges(state: TuiApi['state'], messages: Message[]): Fields[] {
  const textOf = (message: Message) =>
    state
      .part(message.id)
      .flatMap((part) => (part.type === 'text' && !part.synthetic && !part.ignored ? [part.text] : []))
      .join('\n');
  // An assistant message marked as a summary is a compaction.
  const all = messages
    .filter((message) => message.summary !== true)
    .map((message) => ({ role: message.role, text: shorten(textOf(message)) }))
    .filter(({ text }) => text.trim());
  const request = all.findLast(({ role }) => role === 'user');
  return all.filter((exchange, index) => exchange === request || index >= all.length - EXCHANGES);
}

// At the end of a word, since masking would not know half of a credential.
function shorten(text: string): string {
  if (text.length <= EXCHANGE_LENGTH) return text;
  return text.slice(0, EXCHANGE_LENGTH).replace(/[!-~]{1,300}$/, '');
}
