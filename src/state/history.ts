// What has happened in a conversation since the user last looked at it.
import type { Activity } from './activity.ts';
import type { TimedEvent } from './events.ts';
import type { Facts } from './facts.ts';
import type { PastTurn } from './parts.ts';

const MOST_TURNS = 12;

interface Conversation {
  activity: Activity;
  facts: Facts;
}

/** `facts` are those after the event. */
export function withHistory(facts: Facts, before: Conversation, { type, at }: TimedEvent): Facts {
  const seen = { seenAt: at, unseenTurns: undefined };
  if (type === 'visited') return { ...facts, ...seen };
  if (type === 'markedRead') return { ...facts, ...seen, marked: markOf(before, at) };
  if (type === 'markedUnread') return { ...facts, seenAt: undefined, marked: markOf(before, at) };
  if (type !== 'turnStarted' || facts.progress.startedAt === before.facts.progress.startedAt) return facts;
  const turns = turnsSinceSeen(before).filter(({ ending }) => ending !== 'running');
  return { ...facts, unseenTurns: turns.slice(-MOST_TURNS) };
}

function markOf(conversation: Conversation, at: number): Facts['marked'] {
  const turn = presentTurn(conversation);
  return turn && isOver(conversation.activity) ? { turn, at } : undefined;
}

const isOver = ({ turn }: Activity) => turn !== 'running' && turn !== 'stopped';

/** Oldest first. The last is the present turn, unless that had ended before the user looked. */
export function turnsSinceSeen({ activity, facts }: Conversation): PastTurn[] {
  const { unseenTurns = [], seenAt = 0 } = facts;
  const present = presentTurn({ activity, facts });
  return present && (present.endedAt ?? Number.POSITIVE_INFINITY) > seenAt
    ? [...unseenTurns, present]
    : unseenTurns;
}

export function presentTurn({ activity, facts }: Conversation): PastTurn | undefined {
  const { turn, turnAt, failure, asksUser } = activity;
  if (facts.marked && isOver(activity) && turnAt <= facts.marked.at) return facts.marked.turn;
  const { startedAt, prompt, reply, summary, newest } = facts.progress;
  if (turn === 'none' && !prompt && !newest) return undefined;
  if (turn === 'running') return { startedAt, prompt, outcome: newest?.text, ending: 'running' };
  const ended = { startedAt, prompt, endedAt: turnAt };
  if (turn === 'failed') return { ...ended, outcome: failure, ending: 'error' };
  if (turn === 'none' || turn === 'stopped')
    return { ...ended, outcome: newest?.text, ending: 'interrupted' };
  if (asksUser) return { ...ended, outcome: reply?.question ?? summary, ending: 'question' };
  return { ...ended, outcome: summary ?? reply?.outcome, ending: 'done' };
}
