// What one record of the transcript gives to a summary.
import type { Entry } from '../../summarize/conversation.ts';
import { asFields, asList, asText, type Fields, textParts } from '../../text/json.ts';
import { answerEntry, entryOf, recordWith } from '../common.ts';
import { describeStep } from '../steps.ts';
import { typedText } from './prompt.ts';

// Quotes within JSON strings are escaped, so only a record's own structure can hold these.
const TEXT_MARKS = ['"user"', '"assistant"', '"queued_command"'];
const USERS_WORDS_MARKS = ['"plan":', '"answers":', '"userFeedback":', "The user doesn't want to proceed"];
const REFUSAL = /^The user doesn't want to proceed[^\n]*the user said:\s*([\s\S]*?)(?:\n\nNote: [\s\S]*)?$/;
const INTENT = /Primary Request and Intent\W*([\s\S]*?)(?:\n\W*2\.|$)/;

/** An expansion comes with the folder that its command was run in. */
export type ClaudeEntry = Entry & { cwd?: string };

/** `expansion` stands for any text that the client put in. It is one only right after a command. */
export function entriesIn(line: Buffer): ClaudeEntry[] {
  if (line.includes('"tool_result"')) return usersWords(recordWith(line, USERS_WORDS_MARKS));
  const record = recordWith(line, TEXT_MARKS);
  if (record.isSidechain) return [];
  // The rest of a compaction quotes files and results.
  if (record.isCompactSummary) return entryOf('intent', textOf(record).match(INTENT)?.[1]);
  if (record.sourceToolUseID) return [];
  if (record.isMeta)
    return entryOf('expansion', typedText(textOf(record))).map((entry) => ({
      ...entry,
      cwd: asText(record.cwd),
    }));
  const steps = partsOf(record, 'tool_use').flatMap(({ name, input }) =>
    entryOf('step', describeStep(name, input)),
  );
  return [...entryOf('user', promptIn(record)), ...entryOf('agent', replyIn(record)), ...steps];
}

function usersWords(record: Fields): Entry[] {
  if (record.isSidechain) return [];
  const { plan, answers } = decisionIn(record);
  const refused = partsOf(record, 'tool_result').find((part) => part.is_error);
  return [
    ...entryOf('plan', plan),
    ...Object.entries(asFields(answers)).flatMap(([question, answer]) => answerEntry(question, answer)),
    ...entryOf('refusal', record.userFeedback ?? textParts(refused?.content).join().match(REFUSAL)?.[1]),
  ];
}

/** The result of a plan's approval or of a question. Another tool's data can have fields of the same names. */
export function decisionIn(record: Fields): Fields {
  const result = asFields(record.toolUseResult);
  const [wording = ''] = textParts(partsOf(record, 'tool_result')[0]?.content);
  const isDecision =
    result.questions || 'isAgent' in result || /^[\w ]{0,30}(?:approved|answered)/i.test(wording);
  return isDecision ? result : {};
}

export function replyIn(record: Fields): string | undefined {
  const isModels = record.type === 'assistant' && !record.isApiErrorMessage;
  return isModels && asFields(record.message).model !== '<synthetic>'
    ? asText(textOf(record).trim())
    : undefined;
}

export function promptIn(record: Fields): string | undefined {
  if (record.type === 'user' && !record.isMeta) return typed(asFields(record.message).content, record.origin);
  const { type, prompt, origin } = asFields(record.attachment);
  return type === 'queued_command' ? typed(prompt, origin) : undefined;
}

// Older clients write no origin.
function typed(content: unknown, origin: unknown): string | undefined {
  if ((asFields(origin).kind ?? 'human') !== 'human') return undefined;
  return asText(
    textParts(content)
      .flatMap((part) => typedText(part) ?? [])
      .join('\n'),
  );
}

export function textOf(record: Fields): string {
  return textParts(asFields(record.message).content).join('\n');
}

export function partsOf({ message }: Fields, type: string): Fields[] {
  return asList(asFields(message).content).filter((part) => part.type === type);
}
