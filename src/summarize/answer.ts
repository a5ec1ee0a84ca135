import * as z from 'zod/mini';
import { clean } from '../text/clean.ts';
import { parseJson } from '../text/json.ts';
import { fitLabel } from '../text/prose/label.ts';
import { plainLine } from '../text/prose/markdown.ts';
import type { Saved } from './saved.ts';

// A length limit here would reject a long answer, which is better shortened.
const Answer = z.object({
  goal: z.string(),
  label: z.catch(z.string(), ''),
  progress: z.string(),
  goalChanged: z.boolean(),
  asksUser: z.boolean(),
});

export function answerSchema(): Record<string, unknown> {
  const { $schema, ...schema } = z.toJSONSchema(z.extend(Answer, { label: z.string() }));
  return schema;
}

const REFUSAL =
  /^(?:I(?:['’]m| am) (?:sorry|unable|not able)|I (?:can(?:not|['’]t)|won['’]t|apologi[sz]e)|Sorry,|API Error:)/i;

export type Answer = z.infer<typeof Answer>;

/** Throws unless the text holds a real summary. */
export function readAnswer(whole: string): Answer {
  const text = whole.replace(/^[\s\S]*<\/think(?:ing)?>/, '');
  // Without enforced structure, models like to put a code fence around their JSON.
  const answer = Answer.safeParse(parseJson(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1))).data;
  if (!answer) throw new Error('the model did not answer with a summary');
  if (REFUSAL.test(answer.goal)) throw new Error('the model refused');
  return {
    ...answer,
    goal: clean(plainLine(answer.goal), 120),
    label: fitLabel(clean(plainLine(answer.label), 120)),
    progress: clean(plainLine(answer.progress), 200),
  };
}

/** The previous goal stands, unless the task has changed or its first turn has only now ended. */
export function settleGoal(
  answer: Answer,
  previous: Saved | undefined,
  finished: boolean,
): Pick<Saved, 'goal' | 'label' | 'provisional'> & { isNewTask: boolean } {
  const label = answer.label || undefined;
  if (answer.goal && (!previous || answer.goalChanged))
    return { goal: answer.goal, label, provisional: !finished, isNewTask: true };
  if (!previous) throw new Error('the model named no goal');
  const isReworded = previous.provisional && finished;
  return {
    goal: (isReworded && answer.goal) || previous.goal,
    label: isReworded ? (label ?? previous.label) : (previous.label ?? label),
    provisional: previous.provisional && !finished,
    isNewTask: false,
  };
}
