// The empty folders in which one-shots run.
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { stateDir } from '../system/paths.ts';
import { namesIn } from '../system/read.ts';

const PREFIX = 'run-';
// Far beyond a call's deadline.
const ABANDONED_MS = 300_000;

export function makeRunFolder(): string {
  return mkdtempSync(join(stateDir(), PREFIX));
}

/** A hook that is killed cannot remove its own. */
export function expireRunFolders(): void {
  for (const name of namesIn(stateDir()).filter((each) => each.startsWith(PREFIX))) {
    const folder = join(stateDir(), name);
    const stats = statSync(folder, { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > ABANDONED_MS) rmSync(folder, { recursive: true, force: true });
  }
}
