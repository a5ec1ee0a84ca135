import { closeSync, type FSWatcher, openSync, renameSync, rmSync, watch } from 'node:fs';
import { isOwnFolder, readChunks, readRange, statFile } from '../system/read.ts';
import { Tail } from '../system/tail.ts';
import { makePrivateDir, removeOlderThan } from '../system/write.ts';
import { AbridgedJson, TOO_LARGE } from './abridge.ts';
import { decodeMessage } from './decode.ts';
import { contained, logFault } from './faults.ts';
import { RefusedInput } from './refused-input.ts';
import { runtimePath } from './runtime-files.ts';

const MAX_JOURNAL_BYTES = 256 << 10;
const HEADER_BYTES = 8192;

/** The reading end of sh/forward: a journal of names, and one file per name. */
export class Inbox {
  readonly #onArrival: () => void;
  #journal!: Tail;
  #watchedInode: number | undefined;
  #retired: Tail | undefined;
  #watcher: FSWatcher | undefined;
  #taken = new Set<string>();

  constructor(onArrival: () => void) {
    this.#onArrival = onArrival;
  }

  /** False when a cleaner or the user has deleted a part of it. */
  get isIntact(): boolean {
    return isOwnFolder(runtimePath('inbox')) && statFile(runtimePath('journal'))?.ino === this.#watchedInode;
  }

  /** Starts from the journal's first line, so that what a killed service had not finished is read again. */
  open(): void {
    makePrivateDir(runtimePath('inbox'));
    closeSync(openSync(runtimePath('journal'), 'a', 0o600));
    this.#journal = new Tail(runtimePath('journal'), 16 * MAX_JOURNAL_BYTES);
    this.#watcher?.close();
    // On macOS a watched file reports at once, and a watched folder 50 ms late.
    // Where the system's watches have run out, the service's tick still reads the journal.
    this.#watcher = contained(() => watch(runtimePath('journal'), this.#onArrival).on('error', logFault));
    this.#watchedInode = statFile(runtimePath('journal'))?.ino;
  }

  *take(): Generator<ReturnType<typeof decodeMessage>> {
    const names = [...(this.#retired?.read() ?? []), ...this.#journal.read()];
    for (const name of lastOfEach(names).filter((line) => /^\d+\+*$/.test(line))) {
      this.#taken.add(name);
      const message = contained(() => this.#read(name));
      if (message) yield message;
    }
  }

  /** Deletes what has been taken. Call it once the resulting state is saved. */
  release(): void {
    for (const name of this.#taken) rmSync(runtimePath('inbox', name), { force: true });
    this.#taken.clear();
  }

  /** Removes the files of forwarders that were killed midway, and starts a new journal when it is long. */
  tidy(): void {
    removeOlderThan(runtimePath('inbox'), 60_000);
    this.#retired = undefined;
    if (this.#journal.offset < MAX_JOURNAL_BYTES) return;
    // A forwarder may have the old journal open already, so that is followed until the next tidying.
    renameSync(runtimePath('journal'), runtimePath('journal.old'));
    this.#retired = this.#journal.movedTo(runtimePath('journal.old'));
    this.open();
  }

  #read(name: string) {
    const path = runtimePath('inbox', name);
    const stats = statFile(path);
    if (!stats) return undefined;
    const [header = ''] = readRange(path, 0, Math.min(stats.size, HEADER_BYTES)).toString().split('\n', 1);
    const json = new AbridgedJson();
    for (const chunk of readChunks(path, Buffer.byteLength(header) + 1, stats.size)) json.add(chunk);
    const payload = json.text();
    if (payload === undefined) throw new RefusedInput(TOO_LARGE);
    // The clock may have been set back since the file was written.
    return decodeMessage(header, payload, Math.max(0, Math.min(Math.floor(stats.mtimeMs), Date.now())));
  }
}

// Names repeat when pids do. Only a name's last line can be about the file that has it now.
function lastOfEach(names: string[]): string[] {
  return [...new Set(names.toReversed())].reverse();
}
