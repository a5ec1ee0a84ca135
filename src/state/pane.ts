import * as z from 'zod/mini';
import { Activity, badgeOf, NO_ACTIVITY } from './activity.ts';
import type { TimedEvent } from './events.ts';
import { Facts, reduceFacts, withoutSummary } from './facts.ts';
import { reduceActivity } from './machine.ts';
import { PaneProcess } from './parts.ts';
import { isBygone } from './progress.ts';
import { maybeFlag, maybeNumber, maybeText, text, time } from './scalars.ts';
import { EVIDENCE, STATES } from './states.ts';

/** All that is known of a tmux pane that holds an agent. */
export const Pane = z.extend(PaneProcess, {
  agent: text,
  evidence: z.enum(EVIDENCE),
  /** Its hooks name no process, so `pid` is only the pane's own. */
  byHand: maybeFlag,
  /** The process that runs its hooks: the agent, or a daemon that it shares with other panes. */
  hookPid: maybeNumber,
  conversation: maybeText,
  /** The conversation before this one, whose late events must not bring it back. */
  formerConversation: maybeText,
  /** While this is false, no prompt, title or summary is kept. Undefined until the settings have been asked. */
  summariesOn: maybeFlag,
  state: z.enum(STATES),
  detail: maybeText,
  since: time,
  activity: Activity,
  facts: Facts,
});
export type Pane = z.infer<typeof Pane>;

type Identity = Omit<Pane, 'state' | 'since' | 'activity' | 'facts'>;

/** A pane's whole life: undefined is a pane with no agent. Returns the same object when the event changes nothing. */
export function reduce(pane: Pane | undefined, event: TimedEvent): Pane | undefined {
  switch (event.type) {
    case 'processFound':
      return newPane({ ...event.process, agent: event.agent, evidence: 'screen' }, event.at, event.cwd);
    case 'signalled': {
      const identity = { ...event.process, agent: event.agent, evidence: 'signal' } as const;
      return pane ? { ...pane, ...identity } : newPane(identity, event.at);
    }
    case 'conversationOpened':
      return openConversation(pane, event);
    case 'gone':
      return undefined;
    default:
      return pane && reducePresent(pane, event);
  }
}

export function newPane(identity: Identity, at: number, cwd?: string): Pane {
  // What a transcript holds from before now is history, not state.
  const activity = { ...NO_ACTIVITY, turnAt: at };
  return {
    ...identity,
    summariesOn: undefined,
    state: 'idle',
    detail: undefined,
    since: at,
    activity,
    facts: { cwd, topic: {}, progress: { startedAt: at } },
  };
}

/** The pane, if its hooks have come from this process before. */
export function hookedBy(pane: Pane | undefined, { pid }: PaneProcess): Pane | undefined {
  return pane?.evidence === 'hooks' && pane.pid === pid ? pane : undefined;
}

function openConversation(
  pane: Pane | undefined,
  event: Extract<TimedEvent, { type: 'conversationOpened' }>,
): Pane {
  const { process, agent, conversation, byHand, at } = event;
  const before = hookedBy(pane, process);
  const formerConversation = [before?.conversation, before?.formerConversation].find(
    (former) => former && former !== conversation,
  );
  return newPane({ ...process, agent, evidence: 'hooks', conversation, formerConversation, byHand }, at);
}

function reducePresent(pane: Pane, event: TimedEvent): Pane {
  switch (event.type) {
    case 'conversationClosed': {
      const identity = { ...pane, conversation: undefined, formerConversation: pane.conversation };
      return newPane(identity, event.at, pane.facts.cwd);
    }
    case 'hookRanBy':
      return pane.hookPid === event.pid ? pane : { ...pane, hookPid: event.pid };
    case 'processConfirmed':
      return { ...pane, started: event.started };
    case 'summariesSwitched':
      if (pane.summariesOn === event.on) return pane;
      return { ...pane, summariesOn: event.on, facts: event.on ? pane.facts : withoutSummary(pane.facts) };
    default:
      return reduceConversation(pane, event);
  }
}

function reduceConversation(pane: Pane, event: TimedEvent): Pane {
  if (isBygone(pane.facts.progress, event)) return pane;
  const activity = reduceActivity(pane.activity, event);
  const allFacts = reduceFacts(pane, event, activity);
  if (activity === pane.activity && allFacts === pane.facts) return pane;
  const facts = pane.summariesOn === false ? withoutSummary(allFacts) : allFacts;
  const { state, detail } = badgeOf(activity);
  // One dialog after another is a new wait, although the state's name stays.
  const anotherDialog = event.type === 'asked' && pane.detail !== undefined && detail !== pane.detail;
  const since = state !== pane.state || anotherDialog ? event.at : pane.since;
  return { ...pane, activity, facts, state, detail, since };
}
