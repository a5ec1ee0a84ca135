// Matches processes and panes. TMUX_PANE cannot do that: nested agents, daemons and editors that were started
// from a pane all inherit it.

import { findAgent, programOf } from '../../hooks/agents.ts';
import type { PaneProcess } from '../../state/parts.ts';
import { ancestry, isInForeground, type Process } from '../../system/process/table.ts';
import type { TmuxPane } from '../../tmux/panes.ts';
import type { Store } from '../store.ts';
import type { Outside } from './outside.ts';

const SEARCH_DEPTH = 4;

/** The pane that an agent's process descends from, or else the reason why none is its own. */
export function locateAgent(
  store: Store,
  outside: Outside,
  agent: string,
  pid: number,
): PaneProcess | string {
  const line = ancestry(outside.processes, pid, outside.serverPid);
  const [self] = line;
  const panePid = line.at(-1)?.pid;
  if (!self || !panePid) return 'it does not run in a pane of this tmux server';
  if (isNested(store, outside, self, line.slice(1), agent)) return 'another agent started it';
  const id =
    store.all().find((pane) => pane.panePid === panePid)?.id ??
    outside.listPanes().find((pane) => pane.pid === panePid)?.id;
  if (!id) return 'it runs in a popup or a tmux job, not in a pane';
  const current = store.get(id);
  const other = current?.evidence === 'hooks' && !current.byHand && outside.processes.read(current.pid);
  // The agent that is there keeps the pane, unless it has given up the foreground to this one.
  if (other && !other.suspended && (isInForeground(other) || !isInForeground(self)))
    return 'another agent has its pane';
  return { id, pid, started: self.started, panePid };
}

/** A process of a known pane; by default, the pane's own. */
export function processIn({ processes }: Outside, pane: TmuxPane, pid = pane.pid): PaneProcess | undefined {
  const process = processes.read(pid);
  return process && { id: pane.id, pid, started: process.started, panePid: pane.pid };
}

/** The outermost foreground process of a pane that is a known agent or one of `commands`. */
export function findProgram(
  { processes }: Outside,
  pane: TmuxPane,
  commands: string[],
): { name: string; pid: number } | undefined {
  let level = [pane.pid];
  for (let depth = 0; depth < SEARCH_DEPTH && level.length > 0; depth++) {
    for (const pid of level) {
      const args = processes.argumentsOf(pid);
      const name = programOf(args);
      const agent = findAgent(name);
      if (agent?.process?.isSharedDaemon?.(args)) return undefined;
      const process = (agent || commands.includes(name)) && processes.read(pid);
      if (process && isInForeground(process)) return { name, pid };
    }
    level = level.flatMap(processes.childrenOf);
  }
  return undefined;
}

function isNested(
  store: Store,
  { processes }: Outside,
  self: Process,
  ancestors: Process[],
  agent: string,
): boolean {
  const hooked = store.all().filter(({ evidence, byHand }) => evidence === 'hooks' && !byHand);
  return ancestors.some(({ pid, group }) => {
    const name = programOf(processes.argumentsOf(pid));
    // A launcher or a shim has the agent's name and its process group. What an agent runs gets a group of its own.
    const isLauncher = name === agent && group === self.group;
    return hooked.some((pane) => pane.pid === pid) || (findAgent(name) && !isLauncher);
  });
}
