import { type Activity, badgeOf, NO_ACTIVITY } from './activity.ts';
import type { TimedEvent } from './events.ts';
import { type Facts, reduceFacts } from './facts.ts';
import { reduceActivity } from './machine.ts';
import type { Evidence, State } from './states.ts';

/** Who is in a pane. */
export interface Occupant {
  id: string;
  agent: string;
  evidence: Evidence;
  /** The pane's state lives only as long as this process. */
  pid: number;
  /** The process's start time, which tells it from a later one with the same pid. */
  started: string;
  /** The pane's own process, usually a shell. */
  root: number;
  /** Its hooks name no process, so `pid` is only the pane's own. */
  byHand?: boolean;
  conversation?: string;
  /** The conversation before this one, whose late events must not bring it back. */
  formerConversation?: string;
}

export interface Pane extends Occupant {
  state: State;
  detail?: string;
  since: number;
  activity: Activity;
  facts: Facts;
}

export function newPane(occupant: Occupant, at: number): Pane {
  // What a transcript holds from before now is history, not state.
  const activity = { ...NO_ACTIVITY, turnAt: at };
  return { ...occupant, state: 'idle', detail: undefined, since: at, activity, facts: {} };
}

/** The agent stays, as after /clear. If it is exiting, the end of its process removes it. */
export function withoutConversation(pane: Pane, at: number): Pane {
  const blank = newPane({ ...pane, conversation: undefined, formerConversation: pane.conversation }, at);
  return { ...blank, facts: { cwd: pane.facts.cwd } };
}

/** Returns the same object when the event changes nothing. */
export function reduce(pane: Pane, event: TimedEvent): Pane {
  const activity = reduceActivity(pane.activity, event);
  const facts = reduceFacts(pane.facts, event, activity);
  if (activity === pane.activity && facts === pane.facts) return pane;
  const { state, detail } = badgeOf(activity);
  // One dialog after another is a new wait, although the state's name stays.
  const anotherDialog = event.type === 'asked' && pane.detail !== undefined && detail !== pane.detail;
  const since = state !== pane.state || anotherDialog ? event.at : pane.since;
  return { ...pane, activity, facts, state, detail, since };
}
