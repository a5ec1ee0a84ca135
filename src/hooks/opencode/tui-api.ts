// The part of OpenCode's TUI plugin API that the plugin uses.
import type { Fields } from '../../text/json.ts';
import type { OpenCodeEvent } from './follower.ts';

export interface Message {
  id: string;
  role: 'user' | 'assistant';
  providerID?: string;
  modelID?: string;
  model?: { providerID: string; modelID: string };
  summary?: unknown;
  cost?: number;
  tokens?: { total?: number };
}

export interface Part {
  id: string;
  type: string;
  text?: string;
  synthetic?: boolean;
  ignored?: boolean;
  time?: { end?: number };
  tool?: string;
  state?: { status: string; input?: Fields; error?: string; metadata?: { answers?: unknown[] } };
}

export interface TuiApi {
  route: { current: { params?: { sessionID?: string } } };
  event: { on(type: string, handler: (event: OpenCodeEvent) => void): unknown };
  lifecycle: { onDispose(handler: () => void): unknown };
  state: {
    path: { directory: string };
    config: { mcp?: Fields };
    provider: { id: string; models: Record<string, { limit?: { context?: number } }> }[];
    part(message: string): Part[];
    session: {
      get(
        id: string,
      ):
        | { parentID?: string; title?: string; directory?: string; revert?: { messageID: string } }
        | undefined;
      messages(id: string): Message[];
      status(id: string): Fields | undefined;
      permission(id: string): Fields[];
      question(id: string): Fields[];
    };
  };
}
