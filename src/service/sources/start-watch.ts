import type { Appearance } from '../../tmux/panes.ts';
import type { Program } from './locate-agent.ts';
import type { Outside } from './outside.ts';

// An hour, so that hardly a process is started at rest.
const ROUNDS = { count: 3600, intervalMs: 1000 };

/**
 * Notices that a pane may have a new agent, with no process started. With /proc it searches the panes whenever
 * any process has started. Without, a search means listing every process, so it goes by what tmux sees of them.
 */
export class StartWatch {
  readonly #outside: Outside;
  readonly #newPrograms: (panePid: number) => Program[];
  readonly #onStart: () => void;
  readonly #suspects = new Set<string>();
  #lastStart: string | undefined;
  /** The programs that have been reported. One in a popup is never found in a pane. */
  #reported = new Set<number>();
  #checksOwed = 0;
  #isPolling = false;
  #appearances = new Map<string, Appearance & { isChanging: boolean }>();

  constructor(outside: Outside, newPrograms: (panePid: number) => Program[], onStart: () => void) {
    this.#outside = outside;
    this.#newPrograms = newPrograms;
    this.#onStart = onStart;
  }

  check(): void {
    if (this.#outside.processes.readsAreFree) this.#searchProcesses();
    else if (!this.#isPolling) this.#pollTmux();
  }

  suspect(id: string): void {
    this.#suspects.add(id);
  }

  /** Whether the pane is worth a search now. */
  takeSuspicion(id: string): boolean {
    return this.#suspects.delete(id) || this.#outside.processes.readsAreFree;
  }

  #searchProcesses(): void {
    const { processes, serverPid } = this.#outside;
    const lastStart = processes.lastStart();
    // A script can turn into an agent by exec, which starts no process.
    if (!lastStart || lastStart !== this.#lastStart) this.#checksOwed = 5;
    this.#lastStart = lastStart;
    if (this.#checksOwed-- <= 0) return;
    const pids = processes
      .childrenOf(serverPid)
      .flatMap(this.#newPrograms)
      .map(({ pid }) => pid);
    const isNews = pids.some((pid) => !this.#reported.has(pid));
    this.#reported = new Set(pids);
    if (isNews) this.#onStart();
  }

  #pollTmux(): void {
    this.#isPolling = true;
    void this.#outside
      .pollAppearances(ROUNDS, (panes) => this.#compare(panes))
      .then(() => {
        this.#isPolling = false;
      });
  }

  // Under a wrapper or an editor the pane's command stays the same. There a start shows as output that then ends.
  #compare(panes: Map<string, Appearance>): void {
    const before = this.#appearances;
    this.#appearances = new Map();
    for (const [id, now] of panes) {
      const earlier = before.get(id);
      const isChanging = now.output !== earlier?.output || now.program !== earlier.program;
      this.#appearances.set(id, { ...now, isChanging });
      if (now.program !== earlier?.program || (earlier.isChanging && !isChanging)) this.#suspects.add(id);
    }
    for (const id of this.#suspects) if (!panes.has(id)) this.#suspects.delete(id);
    if (this.#suspects.size > 0) this.#onStart();
  }
}
