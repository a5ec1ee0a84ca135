import { SHELL } from '../../hooks/command-line.ts';
import type { Appearance } from '../../tmux/panes.ts';
import type { Program } from './locate-agent.ts';
import type { Outside } from './outside.ts';

// Five minutes, so that hardly a process is started at rest. The time that tmux takes to read the rounds
// grows with the square of their number, and an hour's would hold the server for seconds.
const ROUNDS = { count: 300, intervalMs: 1000 };

interface Searcher {
  newPrograms(panePid: number): Program[];
  /** Whether the pane has an agent, and no room for another. */
  isFilled(id: string): boolean;
  onStart(): void;
}

/**
 * Notices that a pane may have a new agent, with no process started. With /proc it searches the panes whenever
 * any process has started. Without, a search means listing every process, so it goes by what tmux sees of them.
 */
export class StartWatch {
  readonly #outside: Outside;
  readonly #searcher: Searcher;
  readonly #suspects = new Set<string>();
  readonly #withOtherProgram = new Set<string>();
  #lastStart: string | undefined;
  /** The programs that have been reported. One in a popup is never found in a pane. */
  #reported = new Set<number>();
  #checksOwed = 0;
  #isPolling = false;
  #appearances = new Map<string, Appearance & { isChanging: boolean }>();

  constructor(outside: Outside, searcher: Searcher) {
    this.#outside = outside;
    this.#searcher = searcher;
  }

  check(): void {
    if (this.#outside.processes.readsAreFree) this.#searchProcesses();
    else if (!this.#isPolling) this.#pollTmux();
  }

  suspect(id: string): void {
    this.#suspects.add(id);
    // An agent that is started again before the next round can look just as the last one did.
    this.#appearances.delete(id);
  }

  /** True once after the program in a pane's foreground has changed, as when one ends or is suspended. */
  hasOtherProgram(id: string): boolean {
    const has = this.#withOtherProgram.has(id);
    // A pane can have several records, which all ask in one turn.
    if (has) queueMicrotask(() => this.#withOtherProgram.delete(id));
    return has;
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
      .flatMap(this.#searcher.newPrograms)
      .map(({ pid }) => pid);
    const isNews = pids.some((pid) => !this.#reported.has(pid));
    this.#reported = new Set(pids);
    if (isNews) this.#searcher.onStart();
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
      const isOther = now.program !== earlier?.program;
      const hasSettled = earlier?.isChanging && !isChanging;
      if (isOther || (hasSettled && !this.#searcher.isFilled(id))) this.#suspects.add(id);
      if (isOther || (hasSettled && SHELL.test(now.command))) this.#withOtherProgram.add(id);
    }
    for (const ids of [this.#suspects, this.#withOtherProgram])
      for (const id of ids) if (!panes.has(id)) ids.delete(id);
    if (this.#suspects.size > 0) this.#searcher.onStart();
  }
}
