// Chooses the words that are shown for a pane, from all that is known of it.
import { fitLabel, labelOfBranch, labelOfTitle } from '../text/prose/label.ts';
import { statesTask } from '../text/prose/prompt.ts';
import { hasQuestion } from './activity.ts';
import type { Pane } from './pane.ts';
import type { Progress } from './progress.ts';
import type { Topic } from './topic.ts';

export function goalOf(topic: Topic): string | undefined {
  return (!topic.goalIsOld && topic.goal) || titleOf(topic) || topic.task;
}

/** The user's name for the conversation, or the agent's while no prompt says more. */
export function titleOf({ name, title, titleIsOld, task }: Topic): string | undefined {
  if (name || !title) return name;
  return task && (titleIsOld || (!statesTask(title) && statesTask(task))) ? undefined : title;
}

export function labelOf({ facts: { topic, checkout }, evidence, summariesOn }: Pane): string {
  if (evidence === 'signal' || summariesOn === false) return '';
  if (topic.label && !topic.goalIsOld) return fitLabel(topic.label);
  return (
    labelOfTitle(titleOf(topic) ?? '') ||
    (checkout && !checkout.detached && labelOfBranch(checkout.name)) ||
    (statesTask(goalOf(topic) ?? '') ? labelOfTitle(goalOf(topic) ?? '') : '')
  );
}

/** The closing question of a finished turn. Where only the model has found one, its words are the question. */
export function questionOf({ state, activity, facts: { progress } }: Pane): string | undefined {
  if (state !== 'done' || !hasQuestion(activity)) return undefined;
  return activity.asksUser ? (progress.reply?.question ?? progress.summary) : progress.earlierQuestion;
}

export function progressOf(pane: Pane): string | undefined {
  const { activity, facts, evidence, summariesOn } = pane;
  const { progress } = facts;
  if (evidence === 'signal') return progress.summary;
  if (activity.turn === 'running' || activity.turn === 'stopped') return stepOf(progress);
  // The agent is busy, and no hook has said with what: either still with this turn, or with something since.
  if (pane.state === 'working') return pane.since <= activity.turnAt ? stepOf(progress) : undefined;
  if (activity.turn === 'failed' && summariesOn) return activity.failure;
  const { summary, reply } = progress;
  // A turn that was cut short shows where it stopped.
  const stoppedAt = activity.turn === 'none' && !progress.isClosed ? stepOf(progress) : undefined;
  return questionOf(pane) || summary || reply?.outcome || reply?.question || stoppedAt;
}

function stepOf({ shown, prompt, checklist }: Progress): string | undefined {
  if (!checklist) return shown?.text ?? prompt;
  const { done, total, active } = checklist;
  const [step, aside] = shown ? [shown.text, active !== shown.text && active] : [active ?? prompt];
  return [`${done}/${total}`, step, aside && `(${aside})`].filter(Boolean).join(' ');
}
