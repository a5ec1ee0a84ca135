import { findAgent } from '../../hooks/agents.ts';
import { isShell, programOf } from '../../hooks/program.ts';
import { screenCommands } from '../../hooks/screen-rules.ts';
import type { AgentEvent } from '../../state/events.ts';
import type { Pane } from '../../state/pane.ts';
import { isMidTurn } from '../../state/states.ts';
import { ancestry, isInForeground } from '../../system/process/table.ts';
import type { TmuxPane } from '../../tmux/panes.ts';
import type { Store } from '../store.ts';
import { findPrograms, keyFor, type Program, processIn } from './locate-agent.ts';
import { attempt, type Outside } from './outside.ts';
import { outlivesItsSender } from './signals.ts';
import { StartWatch } from './start-watch.ts';
import { hasSign, liveStatusByTitle, ranCommand } from './titles.ts';

/** Asks tmux about its panes, to find agents by their processes and to read titles. */
export class Discovery {
  readonly #store: Store;
  readonly #outside: Outside;
  readonly #starts: StartWatch;
  /** By record, whether it has only shells and its own launcher above it. */
  readonly #filling = new Map<string, { subject: string; fills: boolean }>();
  /** By the pane's own process, the last program for which it has been watched. */
  readonly #watched = new Map<number, number>();
  #tmuxPanes = new Map<string, TmuxPane>();

  /** `onStart` is called when a pane may have a new agent, and should lead to `listPanes`. */
  constructor(store: Store, outside: Outside, onStart: () => void) {
    this.#store = store;
    this.#outside = outside;
    this.#starts = new StartWatch(outside, {
      newPrograms: (panePid) => this.#newPrograms(panePid),
      isFilled: (id) => store.inPane(id).some((pane) => this.#fillsPane(pane)),
      onStart,
    });
    store.subscribe((_, { key, before, after }) => {
      if (!before || after) return;
      this.#filling.delete(key);
      // The pane that an agent or a signal has left may hold another agent already.
      this.#starts.suspect(before.id);
    });
  }

  /** As last listed. */
  get tmuxPanes(): ReadonlyMap<string, TmuxPane> {
    return this.#tmuxPanes;
  }

  /** Call this about once a second. */
  watchForStarts(): void {
    this.#starts.check();
  }

  /** Whether its process is worth reading now. Without /proc that starts ps, so it waits for a sign from tmux. */
  mayHaveChanged({ id }: Pane, isSlowTick: boolean): boolean {
    return this.#outside.processes.readsAreFree ? isSlowTick : this.#starts.hasOtherProgram(id);
  }

  /** Lists tmux's panes, and applies what they show. */
  listPanes(now: number): TmuxPane[] {
    const tmuxPanes = this.#outside.listPanes();
    const before = this.#tmuxPanes;
    this.#tmuxPanes = new Map(tmuxPanes.map((tmuxPane) => [tmuxPane.id, tmuxPane]));
    for (const { id, pid } of before.values()) if (!this.#tmuxPanes.has(id)) this.#watched.delete(pid);
    for (const tmuxPane of tmuxPanes.filter(({ id }) => this.#starts.takeSuspicion(id) || !before.has(id)))
      attempt(this.#outside, () => this.#searchForAgents(tmuxPane, now));
    for (const pane of this.#store.all()) {
      if (this.#titleLostItsName(pane, before.get(pane.id)))
        this.#store.dispatch(pane.key, { type: 'conversationClosed', at: now }, 'title');
      this.readTitle(pane.key, now);
    }
    return tmuxPanes;
  }

  /** Applies the title as last listed. A new conversation starts with no live status, so it needs that again. */
  readTitle(key: string, now: number): void {
    const pane = this.#store.get(key);
    const agent = findAgent(pane?.agent);
    const signs = pane && this.#tmuxPanes.get(pane.id)?.titleSigns;
    if (!pane || !agent?.titles || !signs || pane.evidence === 'signal' || pane.hasEnded) return;
    // A title is about one conversation, and does not say which.
    const liveStatus = this.#isAlone(pane)
      ? liveStatusByTitle(agent, signs, pane.activity.liveStatus !== null)
      : null;
    const events: AgentEvent[] = [{ type: 'liveStatusRead', liveStatus }];
    if (liveStatus?.says === 'ready' && ranCommand(pane, now))
      events.push({ type: 'turnStarted', automatic: true }, { type: 'turnEnded' });
    for (const event of events) this.#store.dispatch(key, { ...event, at: now }, 'title');
  }

  #isAlone({ id }: Pane): boolean {
    return this.#store.inPane(id).filter(({ activity }) => !activity.suspended).length <= 1;
  }

  #searchForAgents(tmuxPane: TmuxPane, at: number): void {
    for (const { name, pid } of this.#newPrograms(tmuxPane.pid)) {
      const { settings } = this.#store;
      if (settings['watch.commands'].includes(name)) {
        this.#watched.set(tmuxPane.pid, pid);
        this.#outside.watchPane(tmuxPane.id, pid);
        if (!findAgent(name) && !screenCommands(settings).includes(name)) continue;
      }
      const located = processIn(this.#outside, tmuxPane, pid, name);
      if (!located) continue;
      const process = { ...located, key: keyFor(this.#store, this.#outside, located) };
      const event = { type: 'processFound', process, agent: name, cwd: tmuxPane.cwd, at } as const;
      this.#store.dispatch(process.key, event, 'process');
    }
  }

  #newPrograms(panePid: number): Program[] {
    const { processes, serverPid } = this.#outside;
    const present = this.#store.all().filter((pane) => pane.panePid === panePid && !pane.hasEnded);
    if (present.some((pane) => this.#fillsPane(pane))) return [];
    // The record of an agent that has a launcher can be that of the inner process.
    const isKnown = ({ pid }: Program) =>
      this.#watched.get(panePid) === pid ||
      present.some((pane) => pane.pid === pid) ||
      present.some((pane) => ancestry(processes, pane.pid, serverPid).some((each) => each.pid === pid));
    const { settings } = this.#store;
    const commands = [...screenCommands(settings), ...settings['watch.commands']];
    return findPrograms(this.#outside, panePid, commands).filter((program) => !isKnown(program));
  }

  /** Whether no other agent can start in its pane. One can beside an agent that runs in an editor. */
  #fillsPane(pane: Pane): boolean {
    const { pid, panePid, evidence, activity } = pane;
    if (pane.hasEnded || activity.suspended) return false;
    if (pane.byHand || evidence === 'signal') return !outlivesItsSender(pane);
    const { processes, serverPid } = this.#outside;
    const isPlain = () =>
      ancestry(processes, pid, serverPid).every((each) => {
        const args = processes.argumentsOf(each.pid);
        return each.pid === pid ? isInForeground(each) : isShell(args) || programOf(args) === pane.agent;
      });
    const subject = `${pid} ${panePid}`;
    if (this.#filling.get(pane.key)?.subject !== subject)
      this.#filling.set(pane.key, { subject, fills: isPlain() });
    return this.#filling.get(pane.key)?.fills ?? false;
  }

  /** A title that stops naming a conversation means that the user has started a new one, which fires no hook yet. */
  #titleLostItsName(pane: Pane, before: TmuxPane | undefined): boolean {
    const [agent, after] = [findAgent(pane.agent), this.#tmuxPanes.get(pane.id)];
    if (!agent || !before || !after || !pane.conversation || pane.hasEnded) return false;
    // A shell sets its own title while the agent is suspended.
    if (before.command !== after.command || isMidTurn(pane.state)) return false;
    const lostIt = hasSign(agent, before.titleSigns, 'named') && !hasSign(agent, after.titleSigns, 'named');
    return lostIt && this.#isAlone(pane);
  }
}
