import { closeSync, type FSWatcher, openSync, renameSync, rmSync, watch } from 'node:fs';
import { readRange, statFile } from '../system/read.ts';
import { Tail } from '../system/tail.ts';
import { makePrivateDir, removeOlderThan } from '../system/write.ts';
import { livePath } from '../tmux/server.ts';
import { MAX_PAYLOAD_BYTES, type Message } from './messages.ts';

const MAX_JOURNAL_BYTES = 256 << 10;

/** The reading end of sh/forward: a journal of names, and one file per name. */
export class Inbox {
  readonly #onArrival: () => void;
  readonly #onRefusal: (reason: string) => void;
  #journal!: Tail;
  #retired: Tail | undefined;
  #watcher: FSWatcher | undefined;
  #taken = new Set<string>();

  constructor(onArrival: () => void, onRefusal: (reason: string) => void) {
    this.#onArrival = onArrival;
    this.#onRefusal = onRefusal;
  }

  /** Starts from the journal's first line, so that what a killed service had not finished is read again. */
  open(): void {
    makePrivateDir(livePath('inbox'));
    closeSync(openSync(livePath('journal'), 'a', 0o600));
    this.#journal = new Tail(livePath('journal'), 16 * MAX_JOURNAL_BYTES);
    this.#watcher?.close();
    // On macOS a watched file reports at once, and a watched folder 50 ms late.
    this.#watcher = watch(livePath('journal'), this.#onArrival).on('error', () => {});
  }

  *take(): Generator<Message> {
    const names = [...(this.#retired?.read() ?? []), ...this.#journal.read()];
    for (const name of lastPlaces(names).filter((line) => /^\d+\+*$/.test(line))) {
      this.#taken.add(name);
      const message = this.#read(name);
      if (message) yield message;
    }
  }

  /** Deletes what has been taken. Call it once the resulting state is saved. */
  release(): void {
    for (const name of this.#taken) rmSync(livePath('inbox', name), { force: true });
    this.#taken.clear();
  }

  /** Removes the files of forwarders that were killed midway, and starts a new journal when it is long. */
  tidy(): void {
    removeOlderThan(livePath('inbox'), 60_000);
    this.#retired = undefined;
    if (this.#journal.offset < MAX_JOURNAL_BYTES) return;
    // A forwarder may have the old journal open already, so that is followed until the next tidying.
    renameSync(livePath('journal'), livePath('journal.old'));
    this.#retired = this.#journal.movedTo(livePath('journal.old'));
    this.open();
  }

  #read(name: string): Message | undefined {
    const path = livePath('inbox', name);
    const stats = statFile(path);
    if (!stats) return undefined;
    if (stats.size > MAX_PAYLOAD_BYTES) {
      this.#onRefusal(`dropped a payload of ${stats.size} bytes; the limit is ${MAX_PAYLOAD_BYTES}`);
      return undefined;
    }
    const text = readRange(path, 0, stats.size).toString();
    const end = text.indexOf('\n');
    const [source = '', pane = '', pid = ''] = text.slice(0, end).split(' ');
    return {
      source,
      pane: /^%\d+$/.test(pane) ? pane : undefined,
      pid: /^[1-9]\d{0,8}$/.test(pid) ? Number(pid) : undefined,
      at: Math.floor(stats.mtimeMs),
      payload: text.slice(end + 1),
    };
  }
}

// Names repeat when pids do. Only a name's last line can be about the file that has it now.
function lastPlaces(names: string[]): string[] {
  return [...new Set(names.toReversed())].reverse();
}
