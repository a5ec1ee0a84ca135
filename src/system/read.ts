import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { parseJson } from '../text/json.ts';

/** The file's text without any byte-order mark, or undefined when it cannot be read. */
export function readText(path: string): string | undefined {
  try {
    return new TextDecoder().decode(readFileSync(path));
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

/** The status of a regular file. Anything else counts as absent, since reading a pipe could block for ever. */
export function statFile(path: string) {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() ? stats : undefined;
  } catch {
    return undefined;
  }
}

/** A value that changes whenever the file does. */
export function fileStamp(path: string): string | undefined {
  const stats = statFile(path);
  return stats && `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
}
