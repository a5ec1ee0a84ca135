import { emitKeypressEvents, type Key } from 'node:readline';
import { currentViews } from '../ipc/views.ts';
import type { Settings } from '../settings/table.ts';
import { printable } from '../text/paint.ts';
import { capturePanes } from '../tmux/capture.ts';
import { listPlaces } from '../tmux/panes.ts';
import { type Entry, entriesOf, filterEntries } from './entries.ts';
import { drawFrame } from './frame.ts';

const REFRESH_MS = 500;
// The alternate screen with no cursor, and no wrapping in case a terminal disagrees on a width.
const ENTER_SCREEN = '\x1b[?1049h\x1b[?25l\x1b[?7l';
const LEAVE_SCREEN = '\x1b[?7h\x1b[?25h\x1b[?1049l';
const MOVES: Record<string, number> = {
  up: -1,
  down: 1,
  tab: 1,
  'C-p': -1,
  'C-n': 1,
  'C-k': -1,
  pageup: -6,
  pagedown: 6,
};

export class Picker {
  readonly #settings: Settings;
  #all: Entry[] = [];
  #query = '';
  /** By pane, so that a list that reorders itself cannot change what Enter does. */
  #selected: string | undefined;
  #drawn = '';
  #drawing: NodeJS.Immediate | undefined;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  /** Resolves to the chosen pane, if any. */
  choose(): Promise<string | undefined> {
    const { stdin, stdout } = process;
    // Readline would otherwise wait half a second to tell Esc from the start of a key's sequence.
    emitKeypressEvents(stdin, { escapeCodeTimeout: 30 } as never);
    stdin.setRawMode(true);
    stdout.write(ENTER_SCREEN);
    process.on('exit', () => stdout.write(LEAVE_SCREEN));
    this.#refresh();
    const timer = setInterval(() => this.#refresh(), REFRESH_MS);
    stdout.on('resize', () => this.#draw());
    return new Promise((resolve) => {
      stdin.on('keypress', (text: string | undefined, key: Key) => {
        const name = `${key.ctrl ? 'C-' : ''}${key.name}`;
        if (!['return', 'enter', 'escape', 'C-c', 'C-d'].includes(name)) return this.#press(name, text);
        clearInterval(timer);
        stdin.destroy();
        resolve(name === 'return' || name === 'enter' ? this.#current().entry?.view.pane : undefined);
      });
    });
  }

  #press(name: string, text: string | undefined): void {
    const move = MOVES[name];
    if (move) {
      const { entries, index } = this.#current();
      this.#selected = entries[Math.max(0, Math.min(entries.length - 1, index + move))]?.view.pane;
    } else {
      if (name === 'backspace') this.#query = [...this.#query].slice(0, -1).join('');
      else if (name === 'C-u') this.#query = '';
      else if (text && printable(text) === text) this.#query += text;
      this.#selected = undefined;
    }
    // Once for a burst of keys.
    clearImmediate(this.#drawing);
    this.#drawing = setImmediate(() => this.#draw());
  }

  #current(): { entries: Entry[]; index: number; entry?: Entry } {
    const entries = filterEntries(this.#all, this.#query);
    const index = Math.max(
      0,
      entries.findIndex(({ view }) => view.pane === this.#selected),
    );
    return { entries, index, entry: entries[index] };
  }

  #refresh(): void {
    this.#all = entriesOf(currentViews(), listPlaces(), this.#settings, Date.now());
    this.#draw();
  }

  #draw(): void {
    const { entries, index, entry } = this.#current();
    const pane = entry?.view.pane;
    this.#selected = pane;
    const { columns, rows } = process.stdout;
    const preview = (pane && capturePanes([pane]).get(pane)?.lines) || [];
    const scene = {
      entries,
      total: this.#all.length,
      selected: index,
      query: this.#query,
      preview,
      columns,
      rows,
      now: Date.now(),
    };
    const lines = drawFrame(scene, this.#settings);
    const frame = Array.from({ length: rows }, (_, row) => `\x1b[${row + 1}H\x1b[2K${lines[row] ?? ''}`).join(
      '',
    );
    if (frame !== this.#drawn) process.stdout.write(frame);
    this.#drawn = frame;
  }
}
