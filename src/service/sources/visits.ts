import { isBlocked } from '../../state/states.ts';
import { byUrgency, viewOf } from '../../state/view.ts';
import { tryTmux } from '../../tmux/client.ts';
import type { TmuxPane } from '../../tmux/panes.ts';
import type { Store } from '../store.ts';

/** A client came to a window, or may have left one. */
export interface Arrival {
  window?: string;
  /** It came by the window's tab or key, rather than by asking for one pane. */
  byTab: boolean;
  at: number;
}

/** Tells panes when the user arrives at their window or leaves it. */
export class Visits {
  readonly #store: Store;
  #viewed: Set<string> | undefined;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Returns the panes that the user has come to. */
  update(places: TmuxPane[], arrivals: Arrival[], now: number): string[] {
    const viewed = new Set(places.filter((place) => place.inView).map((place) => place.window));
    const before = this.#viewed ?? viewed;
    this.#viewed = viewed;
    const at = arrivals.at(-1)?.at ?? now;
    const keepDone = this.#store.settings['badges.keep_done'];
    const visited = places.filter(
      ({ window }) =>
        before.has(window) !== viewed.has(window) || arrivals.some((arrival) => arrival.window === window),
    );
    for (const { id, window } of visited) {
      this.#store.dispatch(id, { type: 'visited', left: !viewed.has(window), keepDone, at }, 'tmux');
    }
    for (const { window, byTab } of arrivals) {
      if (byTab && window && viewed.has(window))
        this.#selectBlocked(places.filter((place) => place.window === window));
    }
    return visited.filter((place) => place.inView).map((place) => place.id);
  }

  #selectBlocked(places: TmuxPane[]): void {
    if (!this.#store.settings['badges.select_blocked']) return;
    const panes = places.flatMap(({ id }) => this.#store.get(id) ?? []);
    const blocked = panes
      .filter((pane) => isBlocked(pane.state))
      .map(viewOf)
      .sort(byUrgency);
    const active = places.find((place) => place.active);
    if (blocked[0] && !blocked.some((view) => view.pane === active?.id))
      tryTmux(['select-pane', '-t', blocked[0].pane]);
  }
}
