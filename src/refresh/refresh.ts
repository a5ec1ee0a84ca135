// The async hook. It runs in the agent's own environment, and so has that agent's account and endpoint.

import { rmSync } from 'node:fs';
import type { Adapter } from '../hooks/adapter.ts';
import { logFault } from '../ipc/faults.ts';
import { runtimePath } from '../ipc/runtime-files.ts';
import { currentPanes } from '../ipc/snapshot.ts';
import { foldersBehind, summariesAreOn } from '../settings/exclusion.ts';
import { loadSettings } from '../settings/load.ts';
import type { Settings } from '../settings/table.ts';
import type { Pane } from '../state/pane.ts';
import type { Report } from '../state/report.ts';
import { detailsOf } from '../state/report.ts';
import type { Exchange } from '../summarize/conversation.ts';
import { readExchanges, withLatest } from '../summarize/conversation.ts';
import { loadSummary } from '../summarize/saved.ts';
import { summarize } from '../summarize/summarize.ts';
import { processes } from '../system/process/processes.ts';
import { namesIn } from '../system/read.ts';
import { waitFor } from '../system/wait.ts';
import type { Fields } from '../text/json.ts';
import { refreshRepo } from './repo.ts';
import { postResult } from './result.ts';

// Long enough for the service to start, and to bind a conversation from a shared daemon.
const BINDING_MS = 4000;

/** Nobody sees what an async hook prints, so its errors go to the log. */
export function refresh(agent: Adapter, payload: Fields): Promise<void> {
  return refreshPane(agent, payload).catch(logFault);
}

async function refreshPane(agent: Adapter, payload: Fields): Promise<void> {
  const report = agent.readHook(payload);
  if (!report || report.boundary === 'closes' || process.env.PANELINE_SUMMARIZING) return;
  const turn = turnOf(report);
  const isMidTurn = !turn && !report.boundary;
  // A conversation that no pane holds, such as a nested agent's, costs nothing.
  const pane = await findPane(report.conversation, turn?.id, isMidTurn ? 0 : BINDING_MS);
  if (!pane || (isMidTurn && !takeDueMark(pane))) return;
  const { settings } = loadSettings();
  await Promise.all([
    refreshRepo(pane, settings, turn?.finished !== false).catch(logFault),
    refreshSummary({ agent, payload, report, turn, pane, settings }).catch(logFault),
  ]);
}

/** Waits until the service has had the same hook. One conversation can be open in two panes. */
async function findPane(conversation: string | undefined, turn: string | undefined, patience: number) {
  const holder = () => {
    const panes = currentPanes().filter((pane) => pane.conversation === conversation);
    return panes.find(({ id }) => id === process.env.TMUX_PANE) ?? panes[0];
  };
  const isUpToDate = (pane?: Pane) => pane && (!turn || pane.activity.turnId === turn) && pane;
  return (await waitFor(() => isUpToDate(holder()), patience)) || holder();
}

interface Occasion {
  agent: Adapter;
  payload: Fields;
  report: Report;
  turn: ReturnType<typeof turnOf>;
  pane: Pane;
  settings: Settings;
}

async function refreshSummary({ agent, payload, report, turn, pane, settings }: Occasion): Promise<void> {
  const { conversation = '' } = report;
  // The service may not have had this very hook yet.
  const hooksCwd = detailsOf(report).cwd;
  const folders = [...(pane.facts.folders ?? []), ...(hooksCwd ? foldersBehind(hooksCwd) : [])];
  if (!summariesAreOn(settings, { folders })) return;
  const { transcript, cwd = '/' } = pane.facts;
  const earlier = () =>
    agent.exchangesIn?.(payload) ??
    (agent.transcript && transcript ? readExchanges(transcript, agent.transcript) : []);
  if (report.boundary === 'opens' && !turn) return recall(pane, earlier());
  if (turn && !turn.finished && loadSummary(agent.name, conversation)) return;
  const final = turn?.finished ?? false;
  // The hook's own agent, should the conversation be open in another process too.
  const pid = Number(process.env[agent.hooks?.pidVariable ?? '']) || pane.pid;
  await summarize({
    agent,
    payload,
    conversation,
    cwd,
    pid,
    args: processes.argumentsOf(pid),
    finished: final,
    currentSettings: () => settingsForCall(pane),
    exchanges: () => withLatest(earlier(), turn?.latest),
    publish: (summary) =>
      postResult(pane, { type: 'summarized', ...summary, turn: turn?.id ?? pane.activity.turnId, final }),
  });
}

// While a job waits, the user can opt out, and the agent can move into an excluded folder.
function settingsForCall(pane: Pane): Settings | undefined {
  const { settings } = loadSettings();
  const holders = [pane, ...currentPanes().filter(({ conversation }) => conversation === pane.conversation)];
  const areOn = holders.every(({ facts }) => summariesAreOn(settings, facts));
  return areOn && settings['summary.backend'] !== 'none' ? settings : undefined;
}

/** The start or the end of a turn, if the report is one, with what was said in it. */
function turnOf({ events }: Report): { id?: string; finished: boolean; latest?: Exchange } | undefined {
  const edge = events.find((event) => event.type === 'turnStarted' || event.type === 'turnEnded');
  if (!edge) return undefined;
  const finished = edge.type === 'turnEnded';
  const text = finished ? events.find((event) => event.type === 'replied')?.text : edge.prompt;
  return {
    id: edge.turn,
    finished,
    latest: text ? { role: finished ? 'assistant' : 'user', text } : undefined,
  };
}

// A resumed conversation gets its summary without a model.
function recall(pane: Pane, exchanges: Exchange[]): void {
  const latest = (role: Exchange['role']) => exchanges.findLast((exchange) => exchange.role === role)?.text;
  if (exchanges.length > 0)
    postResult(pane, { type: 'recalled', prompt: latest('user'), reply: latest('assistant') });
}

function takeDueMark({ id }: Pane): boolean {
  const mark = namesIn(runtimePath('due')).find((name) => name.endsWith(`.${id}`));
  if (mark) rmSync(runtimePath('due', mark), { force: true });
  return mark !== undefined;
}
