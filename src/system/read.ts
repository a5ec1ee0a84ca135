import {
  closeSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  type Stats,
  statSync,
} from 'node:fs';
import { parseJson } from '../text/json.ts';

/** A regular file's text without any byte-order mark, or undefined when it cannot be read. */
export function readText(path: string): string | undefined {
  try {
    return statFile(path) && readFileSync(path, 'utf8').replace(/^\uFEFF/, '');
  } catch {
    return undefined;
  }
}

export function readJson(path: string): unknown {
  return parseJson(readText(path) ?? '');
}

export function readRange(path: string, start: number, end: number): Buffer {
  const file = openSync(path, 'r');
  try {
    const buffer = Buffer.allocUnsafe(end - start);
    return buffer.subarray(0, readSync(file, buffer, 0, buffer.length, start));
  } finally {
    closeSync(file);
  }
}

/** A file's bytes, a part at a time. */
export function* readChunks(path: string, start: number, end: number): Generator<Buffer> {
  const chunkBytes = 1 << 20;
  for (let from = start; from < end; from += chunkBytes)
    yield readRange(path, from, Math.min(end, from + chunkBytes));
}

/** The status of a regular file. Anything else counts as absent, since reading a pipe could block for ever. */
export function statFile(path: string) {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() ? stats : undefined;
  } catch {
    return undefined;
  }
}

export type FileStatus = Pick<Stats, 'ino' | 'size' | 'mtimeMs'>;

/** A value that changes whenever the file does. */
export function fileStamp(path: string, stat: (path: string) => FileStatus | undefined = statFile) {
  const stats = stat(path);
  return stats && `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
}

/** False for a link, and for a folder that another user has put in the place of ours. */
export function isOwnFolder(path: string): boolean {
  try {
    const stats = lstatSync(path);
    return stats.isDirectory() && stats.uid === process.getuid?.();
  } catch {
    return false;
  }
}

/** The names in a folder; none when it cannot be read. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
