import { DISK, type Files } from './files.ts';

const NEWLINE = 10;

/** Follows a file that grows by whole lines. A line that is still being written waits for its end. */
export class Tail {
  readonly path: string;
  readonly #maxBytes: number;
  readonly #files: Files;
  #offset = 0;
  #inode: number | undefined;

  /** When more than `maxBytes` are new, only the last `maxBytes` are read. */
  constructor(path: string, maxBytes: number, files = DISK) {
    this.#files = files;
    this.path = path;
    this.#maxBytes = maxBytes;
  }

  get offset(): number {
    return this.#offset;
  }

  /** Goes on from the same place in a file that was renamed. */
  movedTo(path: string): Tail {
    const tail = new Tail(path, this.#maxBytes, this.#files);
    tail.#inode = this.#inode;
    tail.#offset = this.#offset;
    return tail;
  }

  read(): string[] {
    const stats = this.#files.stat(this.path);
    if (!stats) return [];
    if (stats.ino !== this.#inode || stats.size < this.#offset) this.#offset = 0;
    this.#inode = stats.ino;
    if (stats.size === this.#offset) return [];
    const start = Math.max(this.#offset, stats.size - this.#maxBytes);
    const bytes = this.#files.readRange(this.path, start, stats.size);
    const end = bytes.lastIndexOf(NEWLINE) + 1;
    this.#offset = start + end;
    return bytes.toString('utf8', 0, end).split('\n').filter(Boolean);
  }
}
