import { isBlocked } from '../../state/states.ts';
import { byUrgency } from '../../state/view.ts';
import { viewOf } from '../../state/view-of.ts';
import type { TmuxPane } from '../../tmux/panes.ts';
import type { Store } from '../store.ts';
import type { Outside } from './outside.ts';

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
  readonly #outside: Outside;
  /** The windows that some client showed at the last update. */
  #viewed: Set<string> | undefined;

  constructor(store: Store, outside: Outside) {
    this.#outside = outside;
    this.#store = store;
  }

  update(tmuxPanes: TmuxPane[], arrivals: Arrival[], now: number): void {
    const viewed = new Set(
      tmuxPanes.filter((tmuxPane) => tmuxPane.inView).map((tmuxPane) => tmuxPane.window),
    );
    const before = this.#viewed ?? viewed;
    this.#viewed = viewed;
    const at = arrivals.at(-1)?.at ?? now;
    const keepDone = this.#store.settings['badges.keep_done'];
    const visited = tmuxPanes.filter(
      ({ window }) =>
        before.has(window) !== viewed.has(window) || arrivals.some((arrival) => arrival.window === window),
    );
    for (const { id, window, inView } of visited) {
      this.#store.dispatch(id, { type: 'visited', left: !viewed.has(window), inView, keepDone, at }, 'tmux');
    }
    for (const { window, byTab } of arrivals) {
      if (byTab && window && viewed.has(window))
        this.#selectBlocked(tmuxPanes.filter((tmuxPane) => tmuxPane.window === window));
    }
  }

  #selectBlocked(tmuxPanes: TmuxPane[]): void {
    if (!this.#store.settings['badges.select_blocked']) return;
    const panes = tmuxPanes.flatMap(({ id }) => this.#store.get(id) ?? []);
    const blocked = panes
      .filter((pane) => isBlocked(pane.state))
      .map(viewOf)
      .sort(byUrgency);
    const active = tmuxPanes.find((tmuxPane) => tmuxPane.active);
    if (blocked[0] && !blocked.some((view) => view.pane === active?.id))
      this.#outside.selectPane(blocked[0].pane);
  }
}
