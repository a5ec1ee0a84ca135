import { hash } from '../text/hash.ts';
import { gistOfPrompt, startsAnotherTask } from '../text/prose/prompt.ts';
import { type Conversation, promptsOf } from './conversation.ts';
import type { Saved } from './saved.ts';

export function hashOfLatestPrompt({ entries }: Conversation): string | undefined {
  const prompt = promptsOf(entries).at(-1);
  return prompt && hash(prompt);
}

/** Whether the user has taken back the turn that the goal was worded in. */
export function isUndone({ goalHash }: Saved, { entries, undone, isWhole }: Conversation): boolean {
  const isSummarised = (prompt: string) => hash(prompt) === goalHash;
  const prompts = promptsOf(entries);
  if (!goalHash || prompts.some(isSummarised)) return false;
  return isWhole || undone.some(isSummarised);
}

/** `behind` by some turns, or `old` when one of those seems to have started another task. */
export function standingOf(saved: Saved | undefined, conversation: Conversation) {
  if (!saved || isUndone(saved, conversation)) return 'undone';
  const prompts = promptsOf(conversation.entries);
  const seen = prompts.findLastIndex((prompt) => [saved.promptHash, saved.goalHash].includes(hash(prompt)));
  const later = seen < 0 ? [] : prompts.slice(seen + 1);
  const isLatest = !saved.promptHash || saved.promptHash === hashOfLatestPrompt(conversation);
  if (isLatest && saved.progress) return 'current';
  return later.some((prompt) => startsAnotherTask(gistOfPrompt(prompt), taskOf(saved))) ? 'old' : 'behind';
}

/** The words that a later prompt is compared with. */
export function taskOf({ goal, opening }: Saved): string {
  return [goal, opening?.[0]?.text].join(' ');
}
