// The part of Pi's extension API that the extension uses.
import type { Fields } from '../../text/json.ts';

export interface Context {
  mode: string;
  cwd: string;
  model?: { provider: string; id: string };
  modelRegistry: { getRegisteredProviderIds?(): readonly string[] };
  getContextUsage(): { tokens: number | null; contextWindow: number } | undefined;
  sessionManager: {
    getSessionId(): string;
    getSessionName(): string | undefined;
    /** From the conversation's start to where it now stands. */
    getBranch(): { id: string; message?: Fields; customType?: string; data?: unknown }[];
  };
}

export interface PiApi {
  on(event: string, handler: (event: Fields, context: Context) => unknown): void;
  /** Saves data in the conversation, which no model gets. */
  appendEntry(customType: string, data: Fields): void;
}
