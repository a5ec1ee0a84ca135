// Turns the service's record of a conversation into what is kept of it.
import { findAgent } from '../hooks/agents.ts';
import type { Pane } from '../state/pane.ts';
import { viewOf } from '../state/view-of.ts';
import { type PastConversation, USABLE_ID } from './conversations.ts';
import { variablesOf } from './variables.ts';

/** Print-mode runs and side questions are not conversations to come back to. */
export function isResumable({ agent, runsOnce, isAside, evidence }: Pane): boolean {
  return !runsOnce && !isAside && evidence !== 'signal' && findAgent(agent)?.resume !== undefined;
}

/** Steps change none of these, so they cause no write. */
export function differsInWhatIsKept(before: Pane | undefined, after: Pane | undefined): boolean {
  if (before === after) return false;
  if (!before || !after) return true;
  const [old, fresh] = [sourcesOf(before), sourcesOf(after)];
  return old.some((value, index) => value !== fresh[index]);
}

function sourcesOf({ pid, conversation, summariesOn, runsOnce, isBehind, activity, facts }: Pane): unknown[] {
  const { topic, folders, checkout } = facts;
  return [
    pid,
    conversation,
    summariesOn,
    runsOnce,
    isBehind,
    activity.turnAt,
    topic,
    folders,
    checkout?.name,
  ];
}

/**
 * Undefined for one that has had no prompt. `earlier` is what is kept of it so far, and its variables stand
 * unless `isNewProcess`.
 */
export function recordOf(
  pane: Pane,
  earlier: PastConversation | undefined,
  isNewProcess: boolean,
): PastConversation | undefined {
  const { conversation: id = '', facts, activity } = pane;
  const { topic, folders = [], checkout } = facts;
  const agent = findAgent(pane.agent);
  const goal = ((topic.task ?? topic.goal) && viewOf(pane).goal) || earlier?.goal;
  const cwd = folders[0];
  if (!agent || !goal || !cwd || !USABLE_ID.test(id)) return undefined;
  return {
    agent: agent.name,
    id,
    goal,
    cwd,
    branch: checkout === undefined ? earlier?.branch : checkout?.name,
    folders: [...new Set([...(earlier?.folders ?? []), ...folders])],
    variables: earlier && !isNewProcess ? earlier.variables : variablesOf(agent, pane, cwd),
    activeAt: Math.max(activity.turnAt, earlier?.activeAt ?? 0),
  };
}
