import { asFields, asText, type Fields } from '../../text/json.ts';

export interface OpenCodeEvent {
  type: string;
  properties: Fields;
}

/**
 * Picks from OpenCode's events those about one conversation, and says how each of its turns ended.
 * OpenCode itself only goes idle, and does so twice after an error.
 */
export class Follower {
  readonly #root: string;
  readonly #rootOf: (session: string) => string;
  readonly #open = new Map<unknown, string>();
  #running = false;
  #cutShort = false;

  constructor(root: string, rootOf: (session: string) => string) {
    this.#root = root;
    this.#rootOf = rootOf;
  }

  get isMidTurn(): boolean {
    return this.#running || this.#open.size > 0;
  }

  follow(event: OpenCodeEvent): OpenCodeEvent[] {
    const { type, properties } = event;
    const session = asText(properties.sessionID) ?? '';
    if (this.#rootOf(session) !== this.#root) return [];
    if (/^(?:permission|question)\./.test(type)) return this.#dialog(event, session);
    if (type === 'session.error') return session === this.#root ? this.#fail(asFields(properties.error)) : [];
    if (type !== 'session.status') return [];
    if (asFields(properties.status).type === 'idle') return this.#goIdle(session);
    return session === this.#root ? this.#run() : [];
  }

  // A subagent's dialogs block the user like the main conversation's.
  #dialog(event: OpenCodeEvent, session: string): OpenCodeEvent[] {
    const { type, properties } = event;
    if (type.endsWith('.asked')) this.#open.set(properties.id, session);
    else this.#open.delete(properties.requestID);
    this.#cutShort =
      session === this.#root && (type === 'question.rejected' || properties.reply === 'reject');
    return [event];
  }

  #run(): OpenCodeEvent[] {
    // A refusal with feedback lets the turn go on.
    this.#cutShort = false;
    if (this.#running) return [];
    this.#running = true;
    return [{ type: 'turn.running', properties: {} }];
  }

  #fail({ name, data }: Fields): OpenCodeEvent[] {
    this.#running = false;
    const type = name === 'MessageAbortedError' ? 'turn.interrupted' : 'turn.failed';
    return [{ type, properties: { message: asFields(data).message ?? name } }];
  }

  // An abort leaves dialogs unanswered.
  #goIdle(session: string): OpenCodeEvent[] {
    const events: OpenCodeEvent[] = [];
    for (const [requestID, asker] of this.#open) {
      if (asker !== session) continue;
      this.#open.delete(requestID);
      events.push({ type: 'question.rejected', properties: { requestID } });
    }
    if (session !== this.#root || !this.#running) return events;
    this.#running = false;
    return [...events, { type: this.#cutShort ? 'turn.interrupted' : 'turn.finished', properties: {} }];
  }
}
