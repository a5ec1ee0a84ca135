import { join } from 'node:path';
import { fileStamp } from '../system/read.ts';

// An upgrade takes the package away for a moment.
const REMOVED_AFTER_CHECKS = 10;

/** Notices that the package which the service runs from has been upgraded or removed. */
export class PackageWatch {
  readonly #program: string;
  readonly #stamp: string | undefined;
  #missingFor = 0;

  constructor(scripts: string) {
    this.#program = join(scripts, '../dist/paneline.cjs');
    this.#stamp = fileStamp(this.#program);
  }

  /** Call this about once a second. */
  check(): 'upgraded' | 'removed' | undefined {
    const stamp = fileStamp(this.#program);
    this.#missingFor = stamp ? 0 : this.#missingFor + 1;
    if (this.#missingFor > REMOVED_AFTER_CHECKS) return 'removed';
    return stamp && stamp !== this.#stamp ? 'upgraded' : undefined;
  }
}
