// A message on its way: a header line from sh/forward, whose first word says how to read the text after it.

import { parseJson } from '../text/json.ts';
import { hookMessage, JSON_CHANNEL, WORDS_CHANNEL } from './encode.ts';
import { type Envelope, JsonMessage, type Message, WordMessage } from './messages.ts';
import { RefusedInput } from './refused-input.ts';

export function decodeMessage(
  header: string,
  text: string,
  at: number,
): { message: Message; envelope: Envelope } {
  const [channel = '', pane = '', pid = '', parent = '', debug, ...configHome] = header.split(' ');
  const envelope = {
    at,
    pane: /^%\d+$/.test(pane) ? pane : undefined,
    pid: asPid(pid),
    parent: asPid(parent),
    debug: debug === 'debug',
    configHome: configHome.join(' '),
  };
  return { message: messageOf(channel, text), envelope };
}

function messageOf(channel: string, text: string): Message {
  if (channel !== WORDS_CHANNEL && channel !== JSON_CHANNEL) return hookMessage(channel, text);
  const { data } =
    channel === WORDS_CHANNEL
      ? WordMessage.safeParse(fromWords(text))
      : JsonMessage.safeParse(parseJson(text));
  if (!data) throw new RefusedInput('dropped a message that this version of paneline does not know');
  return data;
}

function fromWords(text: string): unknown {
  const [type, ...pairs] = text.trim().split(' ');
  return { ...Object.fromEntries(pairs.map((pair) => pair.split('='))), type };
}

function asPid(word: string): number | undefined {
  return /^\d{1,9}$/.test(word) ? Number(word) : undefined;
}
