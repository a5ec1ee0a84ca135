// What each key and click does, and when the screen is drawn again.
import type { Settings } from '../settings/table.ts';
import { CheckoutReader } from './checkout-reader.ts';
import { Deadline } from './deadline.ts';
import { drawFrame, type Frame, listWidth } from './frame.ts';
import { Handover } from './handover.ts';
import { type Input, readInputs } from './input.ts';
import { toggleRead } from './mark.ts';
import { Preview } from './preview.ts';
import { NO_QUERY, type Query, queryText, withKey, withText } from './query.ts';
import type { Roster } from './roster.ts';
import { Selection } from './selection.ts';
import type { Point, Terminal } from './terminal.ts';
import { findViewer, goTo, type Viewer } from './viewer.ts';

const REFRESH_MS = 500;
const AFTER_NEWS_MS = 80;
const HANDOVER_REFRESH_MS = 100;
// Long enough for a pane to echo a key, and for a run of keys to pass over panes without reading each.
const AFTER_KEY_MS = 15;
const DOUBLE_CLICK_MS = 400;
const NOTICE_MS = 3000;
const WHEEL_SCROLL_ROWS = 3;

// Node calls Ctrl-J `enter`, and the Enter key `return`.
const MOVES: Record<string, number> = {
  ...{ up: -1, 'C-p': -1, 'C-k': -1, 'S-tab': -1, home: Number.NEGATIVE_INFINITY },
  ...{ down: 1, 'C-n': 1, enter: 1, tab: 1, end: Number.POSITIVE_INFINITY },
};

interface Parts {
  terminal: Terminal;
  roster: Roster;
  settings: Settings;
  /** As a live board, which going to an agent does not close. */
  stays: boolean;
}

export class Picker {
  readonly #parts: Parts;
  readonly #selection = new Selection();
  readonly #preview = new Preview();
  readonly #checkouts = new CheckoutReader((checkout, facts) => {
    this.#parts.roster.checkouts.set(checkout, facts);
    this.#refreshTimer.within(AFTER_NEWS_MS);
  });
  readonly #refreshTimer = new Deadline(() => this.#refresh());
  readonly #previewTimer = new Deadline(() => void this.#loadPreview());
  #query = NO_QUERY;
  #handover: Handover | undefined;
  #popupViewer: Viewer | undefined;
  #frame: Frame | undefined;
  #notice = { text: '', until: 0 };
  #lastClick = { pane: '', at: 0 };
  #isClosed = false;
  #onClose = () => {};

  readonly #actions: Record<string, () => void> = {
    return: () => this.#go(),
    escape: () => (this.#parts.stays ? this.#search(NO_QUERY) : this.#close()),
    'C-c': () => this.#close(),
    'C-g': () => this.#close(),
    pageup: () => this.#selection.move(-this.#pageSize()),
    pagedown: () => this.#selection.move(this.#pageSize()),
    'S-up': () => this.#preview.scroll(-1),
    'S-down': () => this.#preview.scroll(1),
    'C-t': () => this.#switchView(),
    'C-o': () => this.#handOver(),
    'C-r': () => this.#toggleRead(),
  };

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  run(): Promise<void> {
    // Any client can show a pane, so there it is the one that presses Enter.
    if (!process.env.TMUX_PANE && !this.#parts.stays) this.#popupViewer = findViewer();
    this.#selection.update(this.#parts.roster.entries, '');
    this.#draw();
    this.#refreshTimer.within(AFTER_NEWS_MS);
    process.stdout.on('resize', () => this.#draw());
    process.stdin.on('end', () => this.#close());
    readInputs(process.stdin, (inputs) => this.#take(inputs));
    return new Promise((resolve) => {
      this.#onClose = resolve;
    });
  }

  #take(inputs: Input[]): void {
    let typed: Input[] = [];
    for (const input of inputs) {
      if (this.#isClosed) return;
      if (!this.#handover) this.#act(input);
      else if (input.type !== 'key' || input.name !== 'C-o') typed.push(input);
      else {
        this.#handover.send(typed);
        [this.#handover, typed] = [undefined, []];
        this.#previewTimer.within(AFTER_KEY_MS);
      }
    }
    if (this.#handover) {
      this.#handover.send(typed);
      this.#previewTimer.within(AFTER_KEY_MS);
    }
    this.#draw();
  }

  #act(input: Input): void {
    if (input.type === 'key') this.#press(input.name, input.sequence);
    else if (input.type === 'paste') this.#search(withText(this.#query, input.text));
    else if (input.type === 'click') this.#click(input);
    else if (this.#isInPreview(input)) this.#preview.scroll(input.rows * WHEEL_SCROLL_ROWS);
    else this.#selection.move(input.rows);
  }

  #press(name: string, sequence: string): void {
    const [steps, action] = [MOVES[name], this.#actions[name]];
    if (steps) this.#selection.move(steps);
    else if (action) action();
    else if (name === 'C-d' && !queryText(this.#query)) this.#close();
    else this.#search(withKey(this.#query, name, sequence));
  }

  #click(point: Point): void {
    const pane = this.#frame?.paneOnRow[point.y];
    if (this.#isInPreview(point)) {
      if (point.y === this.#frame?.previewAt?.y) this.#switchView();
    } else if (pane) {
      const isDouble = pane === this.#lastClick.pane && Date.now() - this.#lastClick.at < DOUBLE_CLICK_MS;
      this.#lastClick = { pane, at: Date.now() };
      this.#selection.select(pane);
      if (isDouble) this.#go();
    }
  }

  #isInPreview({ x, y }: Point): boolean {
    const corner = this.#frame?.previewAt;
    return corner !== undefined && x >= corner.x && y >= corner.y;
  }

  #pageSize(): number {
    return Math.max(1, new Set(this.#frame?.paneOnRow.filter(Boolean)).size);
  }

  #search(query: Query): void {
    this.#query = query;
    this.#selection.update(this.#parts.roster.entries, queryText(query));
  }

  #go(): void {
    const pane = this.#selection.entry?.view.pane;
    if (!pane) return;
    if (!goTo(pane, this.#popupViewer)) this.#tell('tmux could not go to that pane');
    else if (!this.#parts.stays) this.#close();
  }

  #switchView(): void {
    this.#preview.switchView();
    this.#previewTimer.within(0);
  }

  #handOver(): void {
    const { entry } = this.#selection;
    // The keys would come back to this picker, without end.
    if (entry && entry.view.pane === process.env.TMUX_PANE) this.#tell('That is this pane');
    else if (entry) this.#handover = new Handover(entry.view.pane, entry.fields.place);
  }

  #toggleRead(): void {
    const { entry } = this.#selection;
    if (entry) this.#tell(toggleRead(entry.view));
    this.#refreshTimer.within(AFTER_NEWS_MS);
  }

  #tell(text: string): void {
    this.#notice = { text, until: Date.now() + NOTICE_MS };
  }

  #close(): void {
    this.#isClosed = true;
    this.#onClose();
  }

  #refresh(): void {
    const { roster } = this.#parts;
    roster.update();
    this.#search(this.#query);
    this.#draw();
    const views = roster.entries.map(({ view }) => view);
    this.#checkouts.update(views, (pane) => this.#frame?.paneOnRow.includes(pane) ?? false);
    this.#refreshTimer.within(REFRESH_MS);
  }

  async #loadPreview(): Promise<void> {
    if (this.#handover) this.#handover.load();
    else await this.#preview.load();
    this.#draw();
    this.#previewTimer.within(this.#handover ? HANDOVER_REFRESH_MS : REFRESH_MS);
  }

  #draw(): void {
    const { terminal, roster, settings } = this.#parts;
    if (this.#handover) {
      const { pane } = this.#handover;
      const entry = roster.entries.find(({ view }) => view.pane === pane);
      terminal.show(this.#handover.draw(entry, terminal.size, settings));
    } else {
      if (this.#preview.follow(this.#selection.entry?.view.pane)) this.#previewTimer.within(AFTER_KEY_MS);
      this.#frame = this.#drawList();
      terminal.show(this.#frame);
    }
  }

  #drawList(): Frame {
    const { terminal, roster, settings, stays } = this.#parts;
    const { matches, index, entry } = this.#selection;
    const scene = {
      all: roster.entries,
      matches,
      columns: roster.columnsFor(listWidth(terminal.size)),
      selected: index,
      top: this.#frame?.top ?? 0,
      query: this.#query,
      notice: Date.now() < this.#notice.until ? this.#notice.text : undefined,
      stays,
      preview: entry && this.#preview,
    };
    return drawFrame(scene, terminal.size, settings);
  }
}
