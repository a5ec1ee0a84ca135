import * as z from 'zod/mini';
import { clean } from '../text/clean.ts';
import { parseJson } from '../text/json.ts';
import type { Summary } from './saved.ts';

// A length limit here would reject a long answer, which is better shortened.
const Answer = z.object({
  goal: z.string(),
  progress: z.string(),
  goalChanged: z.boolean(),
  asksUser: z.boolean(),
});

export function answerSchema(): Record<string, unknown> {
  const { $schema, ...schema } = z.toJSONSchema(Answer);
  return schema;
}

const REFUSAL =
  /^(?:I(?:['’]m| am) (?:sorry|unable|not able)|I (?:can(?:not|['’]t)|won['’]t|apologi[sz]e)|Sorry,|API Error:)/i;

/** Throws unless the text holds a real summary. The previous goal stands unless the model says that it changed. */
export function readAnswer(text: string, previous: Summary | undefined): Summary & { asksUser: boolean } {
  // Without enforced structure, models like to put a code fence around their JSON.
  const answer = Answer.safeParse(parseJson(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1))).data;
  if (!answer) throw new Error('the model did not answer with a summary');
  if (REFUSAL.test(answer.goal)) throw new Error('the model refused');
  const goal = (answer.goalChanged ? '' : previous?.goal) || clean(answer.goal, 120) || previous?.goal;
  if (!goal) throw new Error('the model named no goal');
  return { goal, progress: clean(answer.progress, 200), asksUser: answer.asksUser };
}
