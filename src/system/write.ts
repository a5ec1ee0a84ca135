import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { statFile } from './read.ts';

export function makePrivateDir(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
}

/** Replaces one of paneline's own files in one step. Only the user can read it. */
export function writePrivate(path: string, text: string, { durable = false } = {}): void {
  makePrivateDir(dirname(path));
  writeFileAtomic.sync(path, text, { mode: 0o600, fsync: durable });
}

export function removeOlderThan(dir: string, milliseconds: number): void {
  makePrivateDir(dir);
  for (const name of readdirSync(dir)) {
    const stats = statFile(join(dir, name));
    if (stats && Date.now() - stats.mtimeMs > milliseconds) rmSync(join(dir, name), { force: true });
  }
}
