// Matches processes and panes. TMUX_PANE cannot do that: nested agents, daemons and editors that were started
// from a pane all inherit it.

import { findAgent } from '../../hooks/agents.ts';
import { isShell, programAt } from '../../hooks/program.ts';
import type { Pane } from '../../state/pane.ts';
import type { PaneProcess } from '../../state/parts.ts';
import { ancestry, descendants, isInForeground, type Process } from '../../system/process/table.ts';
import type { Store } from '../store.ts';
import type { Outside } from './outside.ts';

// A build can have thousands of processes, and none is an agent.
const MOST_SEARCHED = 200;

/** A process that has no record yet. */
export type Located = Omit<PaneProcess, 'key'>;

export interface Program {
  name: string;
  pid: number;
}

/** The pane that an agent's process descends from, or else the reason why none is its own. */
export function locateAgent(store: Store, outside: Outside, agent: string, pid: number): Located | string {
  const line = ancestry(outside.processes, pid, outside.serverPid);
  const [self] = line;
  const panePid = line.at(-1)?.pid;
  if (!self || !panePid) return 'it does not run in a pane of this tmux server';
  if (isNested(store, outside, self, line.slice(1), agent)) return 'another agent started it';
  const id =
    store.all().find((pane) => pane.panePid === panePid)?.id ??
    outside.listPanes().find((pane) => pane.pid === panePid)?.id;
  if (!id) return 'it runs in a popup or a tmux job, not in a pane';
  return processIn(outside, { id, pid: panePid }, pid, agent) ?? 'it has ended';
}

/** A process of a known pane; by default, the pane's own. */
export function processIn(
  { processes }: Outside,
  pane: { id: string; pid: number },
  pid = pane.pid,
  agent?: string,
): Located | undefined {
  const process = processes.read(pid);
  const runsOnce = findAgent(agent)?.process?.runsOnce?.(processes.argumentsOf(pid)) || undefined;
  return process && { id: pane.id, pid, started: process.started, panePid: pane.pid, runsOnce };
}

export function processOf({ id, key, pid, started, panePid, runsOnce }: PaneProcess): PaneProcess {
  return { id, key, pid, started, panePid, runsOnce };
}

/** The key for an agent that is new in its pane. It takes the place of its launcher, or of what is only left over. */
export function keyFor(store: Store, outside: Outside, { id, pid }: Located): string {
  const line = ancestry(outside.processes, pid, outside.serverPid).map((process) => process.pid);
  const givesWay = (pane: Pane) =>
    pane.hasEnded ||
    pane.evidence === 'signal' ||
    line.includes(pane.pid) ||
    !outside.processes.isRunning(pane.pid);
  return store.inPane(id).find(givesWay)?.key ?? store.freeKey(id);
}

/** The outermost processes of a pane that are a known agent or one of `commands`, and not in the background. */
export function findPrograms({ processes }: Outside, panePid: number, commands: string[]): Program[] {
  const programs: Program[] = [];
  const pending = [panePid];
  for (const pid of pending) {
    const name = programAt(processes, pid);
    const agent = findAgent(name);
    // What paneline itself starts, such as doctor's trial, is nobody's conversation.
    if (name === 'paneline' || agent?.process?.isSharedDaemon?.(processes.argumentsOf(pid))) continue;
    const process = agent || commands.includes(name) ? processes.read(pid) : undefined;
    // A sandbox may leave it no terminal of its own.
    if (process && (isInForeground(process) || process.foreground <= 0)) programs.push({ name, pid });
    else if (!process && pending.length < MOST_SEARCHED) pending.push(...processes.childrenOf(pid));
  }
  return programs;
}

/** A hook from a sandbox names its agent by a pid that means nothing outside. */
export function outerPidOf({ processes }: Outside, candidates: Pane[], innerPid: number): number | undefined {
  return candidates
    .flatMap(({ pid }) => descendants(processes, pid))
    .find((pid) => pid !== innerPid && processes.ownPidOf(pid) === innerPid);
}

function isNested(
  store: Store,
  { processes }: Outside,
  self: Process,
  ancestors: Process[],
  agent: string,
): boolean {
  const conversing = store.all().filter(({ conversation, byHand }) => conversation && !byHand);
  return ancestors.some(({ pid, group }) => {
    const name = programAt(processes, pid);
    // A launcher or a shim has the agent's name, and its process group unless it is a script. What an agent
    // runs gets a group of its own.
    const isLauncher = name === agent && (group === self.group || isShell(processes.argumentsOf(pid)));
    return conversing.some((pane) => pane.pid === pid) || (findAgent(name) && !isLauncher);
  });
}
