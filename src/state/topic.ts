// What a conversation is for: the model's goal, and what stands in for it.
import * as z from 'zod/mini';
import { isFollowUp, ordersTask, startsAnotherTask, statesTask } from '../text/prose/prompt.ts';
import type { Activity } from './activity.ts';
import type { TimedEvent } from './events.ts';
import { isCurrent } from './machine.ts';
import { maybeFlag, maybeNumber, maybeText } from './scalars.ts';

export const Topic = z.object({
  goal: maybeText,
  label: maybeText,
  /** When a prompt seemed to start another task, while the model has not said whether it did. */
  doubtedAt: maybeNumber,
  /** The model has not said so in time, so its goal is not shown. */
  goalIsOld: maybeFlag,
  /** What the user has named the conversation. */
  name: maybeText,
  /** The agent's own name for it, which is made once, from the first task. */
  title: maybeText,
  titleIsOld: maybeFlag,
  /** The latest prompt that states a task, or the best that there has been. */
  task: maybeText,
});
export type Topic = z.infer<typeof Topic>;

const ANSWER_MS = 12_000;

export function reduceTopic(topic: Topic, event: TimedEvent, before: Activity, activity: Activity): Topic {
  switch (event.type) {
    case 'turnStarted':
      return event.prompt && activity !== before ? hearPrompt(topic, event.prompt, event.at) : topic;
    case 'planApproved':
      return statesTask(topic.task ?? '') || !statesTask(event.plan) ? topic : { ...topic, task: event.plan };
    case 'named':
      return rename(topic, event);
    case 'summarized':
      return takeGoal(topic, event, activity);
    case 'unanswered':
      return giveUpGoal(topic);
    case 'tick':
      return Math.abs(event.at - (topic.doubtedAt ?? event.at)) > ANSWER_MS ? giveUpGoal(topic) : topic;
    case 'summaryRestored':
      return topic.goal ? topic : { ...topic, goal: event.goal, label: event.label };
    case 'recalled':
      // A resumed conversation may have had a turn while it was read, and what that has told is newer.
      if (event.isRewind || activity.turn === 'none') return recall(topic, event);
      if (statesTask(topic.task ?? '')) return topic;
      return { ...topic, task: recall(topic, event).task ?? topic.task };
    default:
      return topic;
  }
}

function hearPrompt(topic: Topic, prompt: string, at?: number): Topic {
  const { goal, title, task } = topic;
  if (prompt === task) return topic;
  if (!(task ?? goal) || !startsAnotherTask(prompt, [goal, title, task].join(' ')))
    return saysMore(prompt, task) ? { ...topic, task: prompt } : topic;
  // A title that is still to come is made from the first prompt that says enough.
  const titleIsOld = title !== undefined || statesTask(task ?? '');
  return { ...topic, task: prompt, titleIsOld, doubtedAt: topic.doubtedAt ?? at };
}

function saysMore(prompt: string, task: string | undefined): boolean {
  if (!task) return true;
  if (statesTask(task)) return ordersTask(prompt);
  return statesTask(prompt) || (isFollowUp(task) && !isFollowUp(prompt));
}

function rename(
  topic: Topic,
  { name = topic.name, title = topic.title }: Pick<Topic, 'name' | 'title'>,
): Topic {
  if (name === topic.name && title === topic.title) return topic;
  const isRenewed = topic.title !== undefined && title !== topic.title;
  return { ...topic, name, title, titleIsOld: topic.titleIsOld && !isRenewed };
}

// A conversation's calls are made one at a time, so even a late answer has the newest goal. But only an
// answer about this turn has seen its prompt.
function takeGoal(
  topic: Topic,
  event: Extract<TimedEvent, { type: 'summarized' }>,
  activity: Activity,
): Topic {
  const next = { ...topic, goal: event.goal, label: event.label };
  const sawPrompt = isCurrent(activity, event) || (!event.final && event.turn === activity.turnId);
  return sawPrompt ? { ...next, doubtedAt: undefined, goalIsOld: undefined } : next;
}

function giveUpGoal(topic: Topic): Topic {
  return topic.doubtedAt === undefined ? topic : { ...topic, doubtedAt: undefined, goalIsOld: true };
}

function recall(
  { goal, label, name, title }: Topic,
  event: Extract<TimedEvent, { type: 'recalled' }>,
): Topic {
  const heard = event.prompts.reduce<Topic>((topic, prompt) => hearPrompt(topic, prompt), { name, title });
  if (event.summary === 'undone')
    return { ...heard, titleIsOld: heard.titleIsOld || (event.isRewind && event.prompts.length < 2) };
  return { ...heard, goal, label, goalIsOld: event.summary === 'old' };
}
