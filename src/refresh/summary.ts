// Decides whether a hook is worth a model call, and tells the service what a conversation holds.
import type { Adapter } from '../hooks/adapter.ts';
import { currentPanes } from '../ipc/snapshot.ts';
import { foldersBehind, summariesAreOn } from '../settings/exclusion.ts';
import { loadSettings } from '../settings/load.ts';
import type { Settings } from '../settings/table.ts';
import { projectRoot } from '../state/facts.ts';
import type { Pane } from '../state/pane.ts';
import type { Checkout } from '../state/parts.ts';
import { detailsOf, type Report } from '../state/report.ts';
import {
  type Conversation,
  conversationOf,
  type Entry,
  holds,
  promptsOf,
  withLatest,
} from '../summarize/conversation.ts';
import { readConversation } from '../summarize/read-conversation.ts';
import { forgetSummary, loadSummary, type Saved } from '../summarize/saved.ts';
import { isUndone, standingOf, taskOf } from '../summarize/standing.ts';
import { summarize } from '../summarize/summarize.ts';
import { processes } from '../system/process/processes.ts';
import { fileStamp } from '../system/read.ts';
import { waitFor } from '../system/wait.ts';
import type { Fields } from '../text/json.ts';
import { gistOfPrompt, isFollowUp, startsAnotherTask } from '../text/prose/prompt.ts';
import { gistOfReply } from '../text/prose/reply.ts';
import { postResult } from './result.ts';
import type { TurnEdge } from './turn.ts';

interface Occasion {
  agent: Adapter;
  payload: Fields;
  report: Report;
  turn?: TurnEdge;
  pane: Pane;
  settings: Settings;
  checkout?: Checkout;
}

const TRANSCRIPT_LAG_MS = 1500;
const HOOK_TO_START_MS = 200;
const RECALLED_PROMPTS = 20;

export async function refreshSummary(occasion: Occasion): Promise<void> {
  const { agent, report, turn, pane, settings } = occasion;
  // The service may not have had this very hook yet.
  const hooksCwd = detailsOf(report).cwd;
  const folders = [...(pane.facts.folders ?? []), ...(hooksCwd ? foldersBehind(hooksCwd) : [])];
  if (!summariesAreOn(settings, { folders })) return;
  const saved = loadSummary(agent.name, report.conversation);
  if (report.boundary === 'opens' && !turn) return recall(pane, saved, conversationIn(occasion), false);
  if (turn && !turn.finished) {
    // A turn that the user did not start begins no task.
    if (!turn.latest) return;
    const conversation = await onceItHolds(turn.latest, occasion);
    if (conversation.wasRewound || (saved && isUndone(saved, conversation)))
      recall(pane, saved, { ...conversation, entries: withLatest(conversation, turn.latest) }, true);
    if (!mayStartTask(turn.latest.text, conversation, saved, turn) || hasEndedSince(pane)) return;
  }
  await askModel(occasion);
}

function conversationIn({ agent, payload, pane }: Occasion): Conversation {
  const { transcript } = pane.facts;
  if (agent.transcript && transcript) return readConversation(transcript, agent.transcript.entries);
  return agent.conversationIn?.(payload) ?? conversationOf([], false);
}

// Only the prompt's own record tells that it follows a rewind, and what a command expands to.
async function onceItHolds(prompt: Entry, occasion: Occasion): Promise<Conversation> {
  const stamp = () => fileStamp(occasion.pane.facts.transcript ?? '');
  let read = { stamp: stamp(), conversation: conversationIn(occasion) };
  const hasCaughtUp = () => {
    if (stamp() !== read.stamp) read = { stamp: stamp(), conversation: conversationIn(occasion) };
    return holds(read.conversation, prompt);
  };
  if (occasion.agent.transcript) await waitFor(hasCaughtUp, TRANSCRIPT_LAG_MS);
  return read.conversation;
}

// The turn's end has its call in any case. A turn has only one before that, unless its task changes.
function mayStartTask(
  text: string,
  { entries }: Conversation,
  saved: Saved | undefined,
  { id }: TurnEdge,
): boolean {
  const prompt = gistOfPrompt(text);
  if (id !== undefined && saved?.turn === id) return startsAnotherTask(prompt, taskOf(saved));
  return (!saved && promptsOf(entries).length <= 1) || !isFollowUp(prompt);
}

// A quick turn's last call must not be overtaken by its first.
function hasEndedSince({ key }: Pane): boolean {
  const { turn, turnAt = 0 } = currentPanes().find((pane) => pane.key === key)?.activity ?? {};
  return turn !== 'running' && turn !== 'stopped' && turnAt > performance.timeOrigin - HOOK_TO_START_MS;
}

// A resumed or rewound conversation gets its line without a model.
function recall(pane: Pane, saved: Saved | undefined, conversation: Conversation, isRewind: boolean): void {
  const { entries, isWhole } = conversation;
  if (entries.length === 0 && !(isWhole && pane.facts.topic.task)) return;
  const summary = standingOf(saved, conversation);
  if (saved && summary === 'undone') forgetSummary(pane.agent, pane.conversation);
  const last = entries.findLast(({ kind }) => kind === 'agent' || kind === 'user');
  const { question, outcome } = gistOfReply(last?.kind === 'agent' ? last.text : '');
  const prompts = promptsOf(entries).slice(-RECALLED_PROMPTS).map(gistOfPrompt);
  postResult(pane, {
    type: 'recalled',
    isRewind,
    prompts,
    reply: question ?? outcome,
    summary,
  });
}

function askModel(occasion: Occasion): Promise<void> {
  const { agent, payload, report, turn, pane, checkout } = occasion;
  const [final, id] = [turn?.finished ?? false, turn?.id ?? pane.activity.turnId];
  // The hook's own agent, should the conversation be open in another process too.
  const pid = Number(process.env[agent.hooks?.pidVariable ?? '']) || pane.pid;
  return summarize({
    agent,
    payload,
    conversation: report.conversation ?? '',
    turn: id,
    cwd: pane.facts.cwd ?? '/',
    pid,
    args: processes.argumentsOf(pid),
    model: detailsOf(report).model ?? pane.facts.model,
    finished: final,
    latest: turn?.latest,
    branch: checkout?.name,
    root: projectRoot({ ...pane.facts, checkout }),
    currentSettings: () => settingsForCall(pane),
    read: () => conversationIn(occasion),
    publish(summary) {
      if (!summary) return postResult(pane, { type: 'unanswered' });
      const { goal, label, progress, asksUser = false } = summary;
      postResult(pane, { type: 'summarized', goal, label, progress, asksUser, turn: id, final });
    },
  });
}

// While a job waits, the user can opt out, and the agent can move into an excluded folder.
function settingsForCall(pane: Pane): Settings | undefined {
  const { settings } = loadSettings();
  const holders = [pane, ...currentPanes().filter(({ conversation }) => conversation === pane.conversation)];
  const areOn = holders.every(({ facts }) => summariesAreOn(settings, facts));
  return areOn && settings['summary.backend'] !== 'none' ? settings : undefined;
}
