import { currentViews, viewsFile } from '../ipc/views.ts';
import type { Settings } from '../settings/table.ts';
import type { ListedView } from '../state/view.ts';
import { fileStamp } from '../system/read.ts';
import { listPlaces } from '../tmux/panes.ts';
import type { CheckoutFacts } from './checkout-facts.ts';
import { type Columns, chooseColumns } from './columns.ts';
import { type Entry, entriesOf } from './entries.ts';
import { signsOf } from './theme.ts';

// No file changes when a window is renamed or the service ends.
const REREAD_MS = 2000;

/** All agents, as last read. It holds what is too slow to work out for each key. */
export class Roster {
  entries: Entry[] = [];
  readonly checkouts = new Map<string, CheckoutFacts>();
  readonly #settings: Settings;
  #views: ListedView[] = [];
  #places = new Map<string, string>();
  #stamp: string | undefined;
  #readAt = 0;
  #columns: Columns | undefined;

  constructor(settings: Settings) {
    this.#settings = settings;
    this.update();
  }

  update(): void {
    const now = Date.now();
    const stamp = fileStamp(viewsFile());
    if (stamp !== this.#stamp || Math.abs(now - this.#readAt) >= REREAD_MS) {
      [this.#stamp, this.#readAt] = [stamp, now];
      [this.#views, this.#places] = [currentViews(), listPlaces()];
    }
    const signs = signsOf(this.#settings);
    this.entries = entriesOf(this.#views, { places: this.#places, checkouts: this.checkouts, signs, now });
    this.#columns = undefined;
  }

  columnsFor(width: number): Columns {
    if (this.#columns?.width !== width) this.#columns = chooseColumns(this.entries, width, this.#settings);
    return this.#columns;
  }
}
