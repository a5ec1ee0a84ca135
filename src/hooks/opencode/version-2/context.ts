// The part of OpenCode 2's plugin context that the plugin uses.
import type { Fields } from '../../../text/json.ts';

export interface Content {
  type: string;
  id?: string;
  text?: string;
  name?: string;
  state?: {
    status: string;
    input?: Fields;
    error?: { message?: string };
    metadata?: { answers?: unknown[] };
  };
}

export interface Message {
  id: string;
  type: string;
  text?: string;
  content?: Content[];
  model?: { id: string; providerID: string };
  time?: { streamed?: number; completed?: number };
  cost?: number;
  tokens?: { input: number; output: number; reasoning?: number; cache?: { read: number; write: number } };
}

export interface Session {
  parentID?: string;
  title?: string;
  model?: { id: string; providerID: string };
  location?: { directory: string };
  revert?: { messageID: string };
}

export interface Event {
  type: string;
  data: Fields;
}

export interface Context {
  ui: { router: { current(): { sessionID?: string } } };
  data: {
    listen(handler: (event: { details: Event }) => void): () => void;
    location: {
      model: { list(): { id: string; providerID: string; limit?: { context?: number } }[] | undefined };
    };
    session: {
      get(id: string): Session | undefined;
      status(id: string): string | undefined;
      message: { list(id: string): Message[] };
      permission: { list(id: string): Fields[] | undefined };
      form: { list(id: string): Fields[] | undefined };
    };
  };
}
