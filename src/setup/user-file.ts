// Reads and writes files that belong to the user, keeping their bytes, mode and links.
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { replaceFile, writing } from '../system/write.ts';
import type { Target } from './target.ts';

const MAX_CONFIG_BYTES = 2 << 20;

/** Null when there is no such file. */
export function readUserFile({ path, encoding }: Target): string | null {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return null;
  if (!stats.isFile()) throw new Error('not a regular file');
  if (stats.size > MAX_CONFIG_BYTES)
    throw new Error(`larger than the ${MAX_CONFIG_BYTES >> 20} MB that setup edits`);
  const bytes = readFileSync(path);
  if (bytes.includes(0)) throw new Error('not UTF-8 text (was it saved as UTF-16?)');
  return encoding === 'latin1'
    ? bytes.toString(encoding)
    : new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
}

/** In one step, and only while the file still holds `from`. Null stands for no file. */
export function changeUserFile(target: Target, from: string | null, to: string | null): void {
  const check = () => {
    if (readUserFile(target) !== from) throw new Error('another program has just changed it');
  };
  writing(target.path, () => {
    const real = realFile(target.path);
    if (to === null) {
      check();
      rmSync(real);
    } else {
      mkdirSync(dirname(real), { recursive: true });
      replaceFile(real, Buffer.from(to, target.encoding), { durable: true, check });
    }
  });
}

/** The folders that writing `path` would create, innermost first. */
export function missingFolders(path: string): string[] {
  const folder = dirname(path);
  return existsSync(folder) ? [] : [folder, ...missingFolders(folder)];
}

/** Unlike realpath, this also follows a link whose file or folder does not exist yet. */
export function realFile(path: string): string {
  // This throws for a loop of links.
  if (statSync(path, { throwIfNoEntry: false })) return realpathSync.native(path);
  const folder = realFile(dirname(path));
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? realFile(resolve(folder, readlinkSync(path))) : join(folder, basename(path));
}

export function isSameFile(path: string, other: string): boolean {
  return path === other || (existsSync(path) && existsSync(other) && realFile(path) === realFile(other));
}
