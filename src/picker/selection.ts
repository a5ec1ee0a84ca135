import type { Entry } from './entries.ts';
import { search } from './search.ts';

/** The agents that match the search, and the selected one. It follows its pane when the list reorders itself. */
export class Selection {
  matches: Entry[] = [];
  index = 0;
  #query = '';

  get entry(): Entry | undefined {
    return this.matches[this.index];
  }

  /** A changed search selects its best match. */
  update(entries: Entry[], query: string): void {
    const pane = this.entry?.view.pane;
    this.matches = search(entries, query);
    if (query.trim() === this.#query) this.select(pane);
    else this.index = 0;
    this.#query = query.trim();
  }

  /** When that pane has left the list, its neighbour takes its place. */
  select(pane: string | undefined): void {
    const index = this.matches.findIndex(({ view }) => view.pane === pane);
    this.move(index < 0 ? 0 : index - this.index);
  }

  move(steps: number): void {
    this.index = Math.max(0, Math.min(this.matches.length - 1, this.index + steps));
  }
}
