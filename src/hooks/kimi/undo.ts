// /undo fires no hook, and leaves the turns that it takes back in the transcript.
import type { PaneEvent } from '../../state/events.ts';
import type { Entry } from '../../summarize/conversation.ts';
import { asFields, asNumber, type Fields } from '../../text/json.ts';
import { gistOfPrompt, isFollowUp } from '../../text/prose/prompt.ts';
import { gistOfReply } from '../../text/prose/reply.ts';

const KEPT_TURNS = 50;

/** How many steps a record takes back. `context.undone` only repeats it. */
export function undoneBy({ type, count }: Fields): number {
  return type === 'context.undo' ? (asNumber(count) ?? 0) : 0;
}

/** A step is all that follows something that the user typed, be it a command or a prompt in mid-turn. */
export function startsUndoStep({ type, trigger, origin }: Fields): boolean {
  if ((type !== 'turn.prompt' && type !== 'turn.steer') || trigger === 'continue') return false;
  return asFields(origin).kind === 'user' || asFields(origin).trigger === 'user-slash';
}

/** Remembers the latest turns, to tell what stands after an undo. */
export class Turns {
  #turns: { prompt?: string; reply?: string }[] = [];

  follow(record: Fields, [entry]: Entry[]): PaneEvent[] {
    if (startsUndoStep(record)) this.#turns = [...this.#turns.slice(1 - KEPT_TURNS), {}];
    const turn = this.#turns.at(-1) ?? {};
    if (entry?.kind === 'user') turn.prompt = gistOfPrompt(entry.text);
    if (entry?.kind === 'agent') turn.reply = entry.text;
    return undoneBy(record) > 0 ? this.#undo(undoneBy(record)) : [];
  }

  #undo(count: number): PaneEvent[] {
    const undone = this.#turns.splice(-count);
    const prompts = this.#turns.flatMap(({ prompt }) => prompt ?? []);
    const { question, outcome } = gistOfReply(this.#turns.at(-1)?.reply ?? '');
    // A model's goal may have been worded from any prompt but a follow-up.
    const keepsGoal = prompts.length > 0 && undone.every(({ prompt }) => prompt && isFollowUp(prompt));
    const summary = keepsGoal ? 'behind' : 'undone';
    return [
      { type: 'interrupted' },
      { type: 'recalled', isRewind: true, prompts, reply: question ?? outcome, summary },
    ];
  }
}
