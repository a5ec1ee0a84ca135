// Pi makes one message of a prompt, its files and its piped input. Only the prompt may be summarised.
import { asFields, asText, type Fields, textParts } from '../../text/json.ts';
import type { Context, PiApi } from './api.ts';

const NOTE = 'paneline-prompt';
// Pi escapes nothing, so a file can hold any tag, and only the last closing one is sure to be past its end.
const INCLUDED = /<(file|skill) name="([^"]*)"[^>]*>[\s\S]*<\/\1>(?=\n|$)/g;

/** Nothing marks where piped input ends. So the prompt is noted in the conversation, which may be resumed later. */
export function notePipedPrompts(pi: PiApi): void {
  // The text before a skill or a template is expanded.
  let input: string | undefined;
  pi.on('input', ({ text }) => {
    input = asText(text);
  });
  pi.on('message_start', ({ message }, { mode }) => {
    const { role, content, timestamp } = asFields(message);
    if (role !== 'user' || mode === 'rpc' || process.stdin.isTTY) return;
    const text = textParts(content).join('\n');
    const prompt = argumentThatEnds(input ?? text);
    input = undefined;
    if (prompt !== text) pi.appendEntry(NOTE, { timestamp, prompt });
  });
}

function argumentThatEnds(text: string): string {
  const fitting = process.argv.slice(2).filter((arg) => text.endsWith(arg));
  return fitting.sort((a, b) => b.length - a.length)[0] ?? '';
}

/** The conversation's messages, with only the prompt in each of the user's. `latest` is one that is not saved yet. */
export function messagesOf({ sessionManager }: Context, latest?: Fields): Fields[] {
  const branch = sessionManager.getBranch();
  const notes = branch.flatMap(({ customType, data }) => (customType === NOTE ? [asFields(data)] : []));
  return [...branch.map(({ message }) => asFields(message)), latest ?? {}].map((message) => {
    if (message.role !== 'user') return message;
    const note = notes.find(({ timestamp }) => timestamp === message.timestamp);
    const text = note ? note.prompt : textParts(message.content).join('\n').replace(INCLUDED, '$2');
    return { ...message, content: [{ type: 'text', text }] };
  });
}
