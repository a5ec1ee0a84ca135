// What the transcript gives to a summary.
import type { Entry } from '../../summarize/conversation.ts';
import { asFields, asList, asText, type Fields, parseJson, textParts } from '../../text/json.ts';
import { answerEntry, entryOf, recordWith } from '../common.ts';
import { describeStep } from '../steps.ts';

const MARKS = [
  '"UserMessage"',
  '"AgentMessage"',
  '"Plan"',
  '"function_call"',
  '"custom_tool_call"',
  '"verified_answer"',
];

export function* readEntries(lines: Iterable<Buffer>): Generator<Entry> {
  for (const line of lines) yield* entriesIn(asFields(recordWith(line, MARKS).payload));
}

// Messages are taken from the completed items. Other records repeat them, mixed with injected context.
function entriesIn(payload: Fields): Entry[] {
  switch (payload.type) {
    case 'item_completed':
      return [
        ...entryOf('user', textOf(payload, 'UserMessage')),
        ...entryOf('agent', textOf(payload, 'AgentMessage')),
        ...entryOf('plan', textOf(payload, 'Plan')),
      ];
    case 'function_call':
    case 'custom_tool_call':
      return entryOf('step', describeStep(...callIn(payload)));
    case 'verified_answer':
      return asList(payload.questions).flatMap(({ question, answer }) =>
        answerEntry(asText(question)?.split('\n', 1)[0], answer),
      );
    default:
      return [];
  }
}

/** The text of a completed item, if it is of that type. */
export function textOf({ item }: Fields, type: string): string | undefined {
  const fields = asFields(item);
  return fields.type === type ? textParts(fields.content ?? fields.text).join('\n') : undefined;
}

/** A call's tool and arguments. A patch comes as plain text, and in code mode a call is a script that runs tools. */
export function callIn({ name, arguments: json, input }: Fields): [tool: unknown, input: unknown] {
  const text = asText(input);
  if (!text) return [name, parseJson(asText(json) ?? '')];
  const patched = text.match(/\*\*\* (?:Add|Update|Delete) File: ([^\n\\"`]+)/)?.[1];
  if (patched) return ['apply_patch', { path: patched }];
  const command = text.match(/\bcmd"?: ?("(?:[^"\\]|\\.){0,2000}")/)?.[1];
  return [text.match(/\btools\.(\w+)/)?.[1] ?? name, { cmd: parseJson(command ?? '') }];
}
