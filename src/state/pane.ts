import * as z from 'zod/mini';
import { Activity, badgeOf, NO_ACTIVITY } from './activity.ts';
import { ofProcess } from './background.ts';
import type { TimedEvent } from './events.ts';
import { Facts, reduceFacts, withoutSummary } from './facts.ts';
import { withHistory } from './history.ts';
import { reduceActivity } from './machine.ts';
import { PaneProcess } from './parts.ts';
import { isBygone } from './progress.ts';
import { maybeFlag, maybeNumber, maybeText, text, time } from './scalars.ts';
import { EVIDENCE, isMidTurn, needsUser, STATES } from './states.ts';

/** All that is known of one conversation in a tmux pane. A pane that holds several has a record for each. */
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
  /** Another conversation of its process has the screen. */
  isBehind: maybeFlag,
  /** A side question. The user reads its answer as it comes, so it is never done. */
  isAside: maybeFlag,
  /** For a conversation that the pane's process only shows, its id in the daemon that runs it. */
  job: maybeText,
  /** Its process ran once and has ended, and only the outcome is left. */
  hasEnded: maybeFlag,
  /** It has plainly had a turn, though no hook has said so. */
  workedUnheard: maybeFlag,
  /** While this is false, no prompt, title or summary is kept. Undefined until the settings have been asked. */
  summariesOn: maybeFlag,
  state: z.enum(STATES),
  detail: maybeText,
  since: time,
  activity: Activity,
  facts: Facts,
});
export type Pane = z.infer<typeof Pane>;

// A start or a repaint looks like work for less.
const PLAIN_WORK_MS = 1000;

type Event<Type> = Extract<TimedEvent, { type: Type }>;
type Identity = Omit<Pane, 'state' | 'since' | 'activity' | 'facts'>;

/** A pane's whole life: undefined is a pane with no agent. Returns the same object when the event changes nothing. */
export function reduce(pane: Pane | undefined, event: TimedEvent): Pane | undefined {
  switch (event.type) {
    case 'processFound':
      return found(event);
    case 'signalled': {
      const identity = { ...event.process, agent: event.agent, evidence: 'signal' } as const;
      return pane && !pane.hasEnded ? { ...pane, ...identity } : newPane(identity, event.at);
    }
    case 'conversationOpened':
      return openConversation(pane, event);
    case 'gone':
      return undefined;
    default: {
      const next = pane && reducePresent(pane, event);
      return next?.hasEnded && !needsUser(next.state) ? undefined : next;
    }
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

function found({ process, agent, cwd, at }: Event<'processFound'>): Pane {
  const pane = newPane({ ...process, agent, evidence: 'screen' }, at, cwd);
  return process.runsOnce ? reduceConversation(pane, { type: 'turnStarted', at }) : pane;
}

function openConversation(pane: Pane | undefined, event: Event<'conversationOpened'>): Pane {
  const { process, agent, evidence, conversation, byHand, isAside, job, at } = event;
  const before = pane?.pid === process.pid && pane.evidence !== 'signal' ? pane : undefined;
  if (before && conversation && before.conversation === conversation) return { ...before, evidence, byHand };
  const formerConversation = [before?.conversation, before?.formerConversation].find(
    (former) => former && former !== conversation,
  );
  // A process that has renamed itself no longer shows the flags that it was found with.
  const known = { ...process, runsOnce: process.runsOnce ?? before?.runsOnce };
  const identity = { ...known, agent, evidence, conversation, formerConversation, byHand, isAside, job };
  return before ? startOver(before, identity, at) : newPane(identity, at);
}

function startOver(before: Pane, identity: Identity, at: number, cwd?: string): Pane {
  const pane = newPane(identity, at, cwd);
  const { dialog, liveStatus } = before.activity;
  // What was read from the screen is not read again once there is better evidence.
  const kept = { dialog, liveStatus: before.evidence === 'screen' ? null : liveStatus };
  const activity = { ...pane.activity, ...ofProcess(before.activity), ...kept };
  return { ...pane, activity, ...badgeOf(activity) };
}

function outcomeOf(pane: Pane, at: number): Pane {
  const { turn, turnAt, turnId, failure, asksUser } = pane.activity;
  const activity = {
    ...NO_ACTIVITY,
    turn: turn === 'held' ? 'ended' : turn,
    turnAt,
    turnId,
    failure,
    asksUser,
  };
  const badge = badgeOf(activity);
  const since = badge.state === pane.state ? pane.since : at;
  return { ...pane, hasEnded: true, activity, detail: undefined, ...badge, since };
}

function reducePresent(pane: Pane, event: TimedEvent): Pane | undefined {
  switch (event.type) {
    case 'conversationClosed': {
      const identity = { ...pane, conversation: undefined, formerConversation: pane.conversation };
      return startOver(pane, identity, event.at, pane.facts.cwd);
    }
    case 'moved':
      return (pane.isBehind ?? false) === event.isBehind ? pane : { ...pane, isBehind: event.isBehind };
    case 'foundToRunOnce':
      return pane.runsOnce ? pane : { ...pane, runsOnce: true };
    case 'processEnded':
      return pane.runsOnce && !event.inView ? outcomeOf(pane, event.at) : undefined;
    case 'visited':
      return pane.hasEnded && !event.keepDone ? undefined : reduceConversation(pane, event);
    case 'prRead':
      return readChecks(pane, reduceConversation(pane, event), event.at);
    case 'tick':
      return reduceConversation(
        hasPlainlyWorked(pane, event.at) ? { ...pane, workedUnheard: true } : pane,
        event,
      );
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

// Checks that were failing when they were first read are no news.
function readChecks({ facts: { pr: before } }: Pane, pane: Pane, at: number): Pane {
  const { pr } = pane.facts;
  const fails = pr?.checks === 'failing' && (pr.state === 'open' || pr.state === 'draft');
  if (fails && (!before || (before.checks === 'failing' && before.failedCheck === pr.failedCheck)))
    return pane;
  const failed = fails ? (pr.failedCheck ?? 'A check') : undefined;
  return reduceConversation(pane, { type: 'checksChanged', failed, at });
}

function hasPlainlyWorked({ evidence, workedUnheard, state, since, activity }: Pane, now: number): boolean {
  if (workedUnheard || (evidence !== 'screen' && evidence !== 'files')) return false;
  return activity.turn !== 'none' || (state === 'working' && now - since >= PLAIN_WORK_MS);
}

function reduceConversation(pane: Pane, event: TimedEvent): Pane {
  if (isBygone(pane.facts.progress, event)) return pane;
  const next = reduceActivity(pane.activity, event);
  const isRead = pane.isAside && next !== pane.activity && !isMidTurn(badgeOf(next).state);
  const activity = isRead ? reduceActivity(next, { type: 'markedRead', at: event.at }) : next;
  const allFacts = withHistory(reduceFacts(pane, event, activity), pane, event);
  if (activity === pane.activity && allFacts === pane.facts) return pane;
  const facts = pane.summariesOn === false ? withoutSummary(allFacts) : allFacts;
  const { state, detail } = badgeOf(activity);
  // One dialog after another is a new wait, although the state's name stays.
  const anotherDialog =
    (event.type === 'asked' || event.type === 'screenRead') &&
    pane.detail !== undefined &&
    detail !== pane.detail;
  const since = state !== pane.state || anotherDialog || !pane.since ? event.at : pane.since;
  return { ...pane, activity, facts, state, detail, since };
}
