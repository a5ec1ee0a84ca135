import { findAgent } from '../hooks/agents.ts';
import { claude } from '../hooks/claude/index.ts';
import { RefusedInput } from '../ipc/faults.ts';
import type { Message, Note } from '../ipc/messages.ts';
import { readStatusLine } from '../statusline/payload.ts';
import { isFields, parseJson } from '../text/json.ts';
import type { Delivery } from './sources/received-hook.ts';

/** What a message is, once read. */
export type Mail = { type: 'hook'; delivery: Delivery } | { type: 'notice'; words: string[] } | Note;

export function readMail(message: Message): Mail | undefined {
  const { source } = message;
  if (source === 'tmux') return { type: 'notice', words: message.payload.trim().split(' ') };
  const payload = parseJson(message.payload);
  if (!isFields(payload))
    throw new RefusedInput(`dropped a payload from ${source} that is not a JSON object`);
  if (source === 'note') return payload as Note;
  const agent = source === 'statusline' ? claude : findAgent(source);
  const report = source === 'statusline' ? readStatusLine(payload) : agent?.readHook(payload);
  return agent && report && { type: 'hook', delivery: { agent, report, message } };
}
