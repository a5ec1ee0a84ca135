import { findAgent } from '../../hooks/agents.ts';
import { contained } from '../../ipc/faults.ts';
import { newPane, type Pane, withoutConversation } from '../../state/pane.ts';
import { isMidTurn } from '../../state/states.ts';
import { HAS_PROC } from '../../system/process/processes.ts';
import { listPanes, type TmuxPane } from '../../tmux/panes.ts';
import type { Store } from '../store.ts';
import { findProgram, seatIn } from './locate-agent.ts';
import { isLeftBehind } from './signals.ts';
import { hasSign, liveStatusByTitle } from './titles.ts';

/** Asks tmux about its panes, to find agents that have no hooks and to read titles. */
export class Discovery {
  readonly #store: Store;
  #places = new Map<string, TmuxPane>();
  /** By pane, how it looked when it was last searched in vain. */
  readonly #searched = new Map<string, string>();

  constructor(store: Store) {
    this.#store = store;
  }

  take(now: number): TmuxPane[] {
    const places = listPanes();
    const before = this.#places;
    this.#places = new Map(places.map((place) => [place.id, place]));
    for (const id of this.#searched.keys())
      if (!this.#places.has(id) || this.#store.get(id)) this.#searched.delete(id);
    for (const place of places) {
      contained(() => this.#discover(place, now));
      const pane = this.#store.get(place.id);
      if (pane && lostItsName(pane, before.get(place.id), place)) {
        this.#store.put(withoutConversation(pane, now), 'title: conversation ended');
      }
      this.readTitle(place.id, now);
    }
    return places;
  }

  /** Applies the title as last seen. A pane whose conversation has just begun has not heard it yet. */
  readTitle(id: string, now: number): void {
    const pane = this.#store.get(id);
    const agent = findAgent(pane?.agent);
    const signs = this.#places.get(id)?.titleSigns;
    if (!pane || !agent?.titles || !signs || pane.evidence === 'signal') return;
    const liveStatus = liveStatusByTitle(agent, signs, pane.activity.liveStatus !== null);
    this.#store.dispatch(id, { type: 'liveStatusRead', liveStatus, at: now }, 'title');
  }

  #discover(place: TmuxPane, at: number): void {
    const current = this.#store.get(place.id);
    if (current && !isLeftBehind(current) && !current.activity.suspended) return;
    const commands = this.#store.settings['screen.commands'];
    // Without /proc a search lists every process, so it waits until something in the pane has changed.
    const signs = JSON.stringify([place.command, place.titleSigns, place.title, commands]);
    if (!HAS_PROC && this.#searched.get(place.id) === signs) return;
    const program = findProgram(place, commands);
    if (!program) this.#searched.set(place.id, signs);
    const seat = program && program.pid !== current?.pid && seatIn(place, program.pid);
    if (!seat) return;
    const pane = newPane({ ...seat, agent: program.name, evidence: 'screen' }, at);
    this.#store.put({ ...pane, facts: { cwd: place.cwd } }, 'process found');
  }
}

function lostItsName(pane: Pane, before: TmuxPane | undefined, after: TmuxPane): boolean {
  const agent = findAgent(pane.agent);
  if (!agent || !before || !pane.conversation) return false;
  // A shell sets its own title while the agent is suspended.
  if (before.command !== after.command || isMidTurn(pane.state)) return false;
  return hasSign(agent, before.titleSigns, 'named') && !hasSign(agent, after.titleSigns, 'named');
}
