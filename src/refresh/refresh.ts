// The async hook. It runs in the agent's own environment, and so has that agent's account and endpoint.

import { rmSync } from 'node:fs';
import type { Adapter } from '../hooks/adapter.ts';
import { logFault } from '../ipc/faults.ts';
import { runtimePath } from '../ipc/runtime-files.ts';
import { currentPanes } from '../ipc/snapshot.ts';
import { loadSettings } from '../settings/load.ts';
import type { Pane } from '../state/pane.ts';
import { namesIn } from '../system/read.ts';
import { waitFor } from '../system/wait.ts';
import type { Fields } from '../text/json.ts';
import { refreshCheckout, refreshPullRequest } from './repo.ts';
import { refreshSummary } from './summary.ts';
import { turnOf } from './turn.ts';

// Long enough for the service to start, and to bind a conversation from a shared daemon.
const BINDING_MS = 4000;

/** Nobody sees what an async hook prints, so its errors go to the log. */
export function refresh(agent: Adapter, payload: Fields): Promise<void> {
  return refreshPane(agent, payload).catch(logFault);
}

async function refreshPane(agent: Adapter, payload: Fields): Promise<void> {
  const report = agent.readHook?.(payload);
  if (!report || report.boundary === 'closes' || process.env.PANELINE_SUMMARIZING) return;
  const turn = turnOf(report);
  const isMidTurn = !turn && !report.boundary;
  // A conversation that no pane holds, such as a nested agent's, costs nothing.
  const pane = await findPane(report.conversation, turn?.id, isMidTurn ? 0 : BINDING_MS);
  if (!pane || pane.isAside || (isMidTurn && !takeDueMark(pane))) return;
  const { settings } = loadSettings();
  const checkout = (await refreshCheckout(pane).catch(logFault)) || undefined;
  const prMayHaveChanged = checkout && (checkout !== pane.facts.checkout || turn?.finished !== false);
  await Promise.all([
    prMayHaveChanged && refreshPullRequest(pane, checkout, settings).catch(logFault),
    refreshSummary({ agent, payload, report, turn, pane, settings, checkout }).catch(logFault),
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

function takeDueMark({ key }: Pane): boolean {
  const mark = namesIn(runtimePath('due')).find((name) => name.endsWith(`.${key}`));
  if (mark) rmSync(runtimePath('due', mark), { force: true });
  return mark !== undefined;
}
