// What a sender needs to write a message. It is kept apart from decode.ts, so that sending loads no schemas.

import { isFields, parseJson } from '../text/json.ts';
import type { HookMessage, Message, WordMessage } from './messages.ts';
import { RefusedInput } from './refused-input.ts';

/** The forwarder's first argument for a `WordMessage` and a `JsonMessage`. Any other names an agent's hook. */
export const WORDS_CHANNEL = 'tmux';
export const JSON_CHANNEL = 'note';

export function hookMessage(channel: string, text: string): HookMessage {
  const payload = parseJson(text);
  if (!isFields(payload))
    throw new RefusedInput(`dropped a payload from ${channel} that is not a JSON object`);
  return { type: 'hook', channel, payload };
}

/** Such as `visit window=@1 how=tab`. Where tmux sends the message, a value can be a format. */
export function toWords({ type, ...fields }: WordMessage): string {
  return [type, ...Object.entries(fields).map((field) => field.join('='))].join(' ');
}

export function encodeMessage(message: Message): [channel: string, text: string] {
  switch (message.type) {
    case 'hook':
      return [message.channel, JSON.stringify(message.payload)];
    case 'result':
    case 'signal':
      return [JSON_CHANNEL, JSON.stringify(message)];
    default:
      return [WORDS_CHANNEL, toWords(message)];
  }
}
