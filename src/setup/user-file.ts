// Reads and writes files that belong to the user, keeping their bytes, mode and links.
import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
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

/** In one step, so that an interruption leaves the old file or the new one. */
export function writeUserFile({ path, encoding }: Target, text: string): void {
  const real = followLinks(path);
  mkdirSync(dirname(real), { recursive: true });
  writeFileAtomic.sync(real, Buffer.from(text, encoding));
}

export function isReadOnly(path: string): boolean {
  const real = followLinks(path);
  try {
    accessSync(missingFolders(real).map(dirname).at(-1) ?? dirname(real), constants.W_OK);
    if (!existsSync(real)) return false;
    accessSync(real, constants.W_OK);
    // root can write anything, but the mode says what the user wants.
    return (statSync(real).mode & 0o200) === 0;
  } catch {
    return true;
  }
}

/** The folders that writing `path` would create, innermost first. */
export function missingFolders(path: string): string[] {
  const folder = dirname(path);
  return existsSync(folder) ? [] : [folder, ...missingFolders(folder)];
}

/** Unlike realpath, this also follows a link whose file does not exist yet. */
export function followLinks(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return followLinks(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}
