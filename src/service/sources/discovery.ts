import { findAgent } from '../../hooks/agents.ts';
import type { Pane } from '../../state/pane.ts';
import { isMidTurn } from '../../state/states.ts';
import type { TmuxPane } from '../../tmux/panes.ts';
import type { Store } from '../store.ts';
import { findProgram, processIn } from './locate-agent.ts';
import { attempt, type Outside } from './outside.ts';
import { outlivesItsSender } from './signals.ts';
import { hasSign, liveStatusByTitle } from './titles.ts';

/** Asks tmux about its panes, to find agents that have sent no hook and to read titles. */
export class Discovery {
  readonly #store: Store;
  readonly #outside: Outside;
  #tmuxPanes = new Map<string, TmuxPane>();
  /** By pane, its command and title when it was last searched in vain. */
  readonly #searched = new Map<string, string>();

  constructor(store: Store, outside: Outside) {
    this.#store = store;
    this.#outside = outside;
  }

  /** Lists tmux's panes, and applies what they show. */
  listPanes(now: number): TmuxPane[] {
    const tmuxPanes = this.#outside.listPanes();
    const before = this.#tmuxPanes;
    this.#tmuxPanes = new Map(tmuxPanes.map((tmuxPane) => [tmuxPane.id, tmuxPane]));
    for (const id of this.#searched.keys())
      if (!this.#tmuxPanes.has(id) || this.#store.get(id)) this.#searched.delete(id);
    for (const tmuxPane of tmuxPanes) {
      const { id } = tmuxPane;
      attempt(this.#outside, () => this.#searchForAgent(tmuxPane, now));
      if (titleLostItsName(this.#store.get(id), before.get(id), tmuxPane))
        this.#store.dispatch(id, { type: 'conversationClosed', at: now }, 'title');
      this.readTitle(id, now);
    }
    return tmuxPanes;
  }

  /** Applies the title as last listed. A new conversation starts with no live status, so it needs that again. */
  readTitle(id: string, now: number): void {
    const pane = this.#store.get(id);
    const agent = findAgent(pane?.agent);
    const signs = this.#tmuxPanes.get(id)?.titleSigns;
    if (!pane || !agent?.titles || !signs || pane.evidence === 'signal') return;
    const liveStatus = liveStatusByTitle(agent, signs, pane.activity.liveStatus !== null);
    this.#store.dispatch(id, { type: 'liveStatusRead', liveStatus, at: now }, 'title');
  }

  #searchForAgent(tmuxPane: TmuxPane, at: number): void {
    const { id, cwd } = tmuxPane;
    const current = this.#store.get(id);
    if (current && !outlivesItsSender(current) && !current.activity.suspended) return;
    const commands = this.#store.settings['screen.commands'];
    // Without /proc a search lists every process, so it waits until something in the pane has changed.
    const appearance = JSON.stringify([tmuxPane.command, tmuxPane.title, commands]);
    if (!this.#outside.processes.readsAreFree && this.#searched.get(id) === appearance) return;
    const program = findProgram(this.#outside, tmuxPane, commands);
    if (!program) this.#searched.set(id, appearance);
    const process =
      program && program.pid !== current?.pid && processIn(this.#outside, tmuxPane, program.pid);
    if (process)
      this.#store.dispatch(id, { type: 'processFound', process, agent: program.name, cwd, at }, 'process');
  }
}

/** A title that stops naming a conversation means that the user has started a new one, which fires no hook yet. */
function titleLostItsName(pane: Pane | undefined, before: TmuxPane | undefined, after: TmuxPane): boolean {
  const agent = findAgent(pane?.agent);
  if (!agent || !before || !pane?.conversation) return false;
  // A shell sets its own title while the agent is suspended.
  if (before.command !== after.command || isMidTurn(pane.state)) return false;
  return hasSign(agent, before.titleSigns, 'named') && !hasSign(agent, after.titleSigns, 'named');
}
