import { isBlocked } from '../../state/states.ts';
import { byUrgency } from '../../state/view.ts';
import { viewOf } from '../../state/view-of.ts';
import type { TmuxPane } from '../../tmux/panes.ts';
import type { Store } from '../store.ts';
import type { Outside } from './outside.ts';

/** A client came to a window, or may have left one. */
export interface Arrival {
  window?: string;
  session?: string;
  /** It came by the window's tab or key, rather than by asking for one pane. */
  byTab: boolean;
  at: number;
}

/** Tells panes when the user arrives at them or leaves them. */
export class Visits {
  readonly #store: Store;
  readonly #outside: Outside;
  /** The panes that were in view at the last update. */
  #viewed: Set<string> | undefined;

  constructor(store: Store, outside: Outside) {
    this.#outside = outside;
    this.#store = store;
  }

  update(tmuxPanes: TmuxPane[], arrivals: Arrival[], now: number): void {
    const viewed = new Set(tmuxPanes.filter(({ inView }) => inView).map(({ id }) => id));
    const before = this.#viewed ?? viewed;
    this.#viewed = viewed;
    const at = arrivals.at(-1)?.at ?? now;
    const keepDone = this.#store.settings['badges.keep_done'];
    // The user may have passed through a window since the last update.
    const visited = tmuxPanes.filter(
      ({ id, window, inView, inReachFrom }) =>
        before.has(id) !== inView ||
        arrivals.some((arrival) => arrival.window === window && inReachFrom.includes(arrival.session ?? '')),
    );
    for (const { id, inView } of visited)
      for (const { key } of this.#store.inPane(id))
        this.#store.dispatch(key, { type: 'visited', left: !inView, inView, keepDone, at }, 'tmux');
    for (const { window, session = '' } of arrivals.filter(({ byTab }) => byTab)) {
      const inWindow = tmuxPanes.filter((tmuxPane) => tmuxPane.window === window);
      if (inWindow.some(({ inView, inReachFrom }) => inView && inReachFrom.includes(session)))
        this.#selectBlocked(inWindow);
    }
  }

  #selectBlocked(tmuxPanes: TmuxPane[]): void {
    if (!this.#store.settings['badges.select_blocked']) return;
    const panes = tmuxPanes.flatMap(({ id }) => this.#store.inPane(id));
    const blocked = panes
      .filter((pane) => isBlocked(pane.state))
      .map(viewOf)
      .sort(byUrgency);
    const active = tmuxPanes.find((tmuxPane) => tmuxPane.active);
    if (blocked[0] && !blocked.some((view) => view.pane === active?.id))
      this.#outside.selectPane(blocked[0].pane);
  }
}
