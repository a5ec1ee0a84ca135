// Finds the pane that an agent runs in. TMUX_PANE cannot tell: nested agents, daemons and editors that
// were started from a pane all inherit it.
import { findAgent, programOf } from '../../hooks/agents.ts';
import type { Occupant } from '../../state/pane.ts';
import { ancestry, type Process, processes } from '../../system/process/processes.ts';
import { listPanes, type TmuxPane } from '../../tmux/panes.ts';
import { serverPid } from '../../tmux/server.ts';
import type { Store } from '../store.ts';

export type Seat = Pick<Occupant, 'id' | 'pid' | 'started' | 'root'>;

/** The agent's seat, or else the reason why it has none. */
export function findSeat(store: Store, agent: string, pid: number): Seat | string {
  const line = ancestry(pid, serverPid());
  const [self] = line;
  const root = line.at(-1);
  if (!self || !root) return 'it does not run in a pane of this tmux server';
  if (isNested(store, self, line.slice(1), agent)) return 'another agent started it';
  const id =
    store.all().find((pane) => pane.root === root.pid)?.id ??
    listPanes().find((pane) => pane.pid === root.pid)?.id;
  if (!id) return 'it runs in a popup or a tmux job, not in a pane';
  const incumbent = store.get(id);
  const rival = incumbent?.evidence === 'hooks' && !incumbent.byHand && processes.read(incumbent.pid);
  if (rival && !rival.suspended && (rival.group === rival.foreground || self.group !== self.foreground)) {
    return 'another agent has its pane';
  }
  return { id, pid, started: self.started, root: root.pid };
}

/** The seat of a process in a known pane; by default, of the pane's own process. */
export function seatIn(pane: TmuxPane, pid = pane.pid): Seat | undefined {
  const process = processes.read(pid);
  return process && { id: pane.id, pid, started: process.started, root: pane.pid };
}

function isNested(store: Store, self: Process, ancestors: Process[], agent: string): boolean {
  const hooked = store.all().filter(({ evidence, byHand }) => evidence === 'hooks' && !byHand);
  return ancestors.some(({ pid, group }) => {
    const name = programOf(processes.argumentsOf(pid));
    // A launcher or a shim has the agent's name and is part of the same job. An agent's tools are jobs of their own.
    const isLauncher = name === agent && group === self.group;
    return hooked.some((pane) => pane.pid === pid) || (findAgent(name) && !isLauncher);
  });
}

const SEARCH_DEPTH = 4;

/** The outermost foreground process of a pane that is a known agent or one of `commands`. */
export function findProgram(pane: TmuxPane, commands: string[]): { name: string; pid: number } | undefined {
  let level = [pane.pid];
  for (let depth = 0; depth < SEARCH_DEPTH && level.length > 0; depth++) {
    for (const pid of level) {
      const args = processes.argumentsOf(pid);
      const name = programOf(args);
      const agent = findAgent(name);
      if (agent?.isSharedDaemon?.(args)) return undefined;
      const process = (agent || commands.includes(name)) && processes.read(pid);
      if (process && process.group === process.foreground) return { name, pid };
    }
    level = level.flatMap(processes.childrenOf);
  }
  return undefined;
}
