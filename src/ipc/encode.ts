// What a sender needs to write a message. It is kept apart from decode.ts, so that sending loads no schemas.

import { isFields, parseJson } from '../text/json.ts';
import type { HookMessage, Message, WordMessage } from './messages.ts';
import { RefusedInput } from './refused-input.ts';

/** The forwarder's first argument for a `WordMessage` and a `JsonMessage`. Any other names an agent's hook. */
export const WORDS_SOURCE = 'tmux';
export const JSON_SOURCE = 'note';

export function hookMessage(source: string, text: string): HookMessage {
  const payload = parseJson(text);
  if (!isFields(payload))
    throw new RefusedInput(`dropped a payload from ${source} that is not a JSON object`);
  return { type: 'hook', source, payload };
}

/** Such as `visit window=@1 how=tab`. Where tmux sends the message, a value can be a format. */
export function toWords({ type, ...fields }: WordMessage): string {
  return [type, ...Object.entries(fields).map((field) => field.join('='))].join(' ');
}

export function encodeMessage(message: Message): [source: string, text: string] {
  switch (message.type) {
    case 'hook':
      return [message.source, JSON.stringify(message.payload)];
    case 'result':
    case 'signal':
      return [JSON_SOURCE, JSON.stringify(message)];
    default:
      return [WORDS_SOURCE, toWords(message)];
  }
}
