import {
  closeSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  type Stats,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf } from '../text/display.ts';
import { isRunning } from './process/running.ts';
import { namesIn, statFile } from './read.ts';

interface Replacement {
  /** By default the old file's. */
  mode?: number;
  /** Reaches the disk before the call returns. */
  durable?: boolean;
  /** Runs when the copy is complete, and can throw to keep the old file. */
  check?(): void;
}

const COPY_NAME = /^\.paneline-(\d+)-\w*\.tmp$/;

export function makePrivateDir(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
}

/**
 * Replaces one of paneline's own files in one step. Only the user can read it. A job makes its folder when it
 * starts, and not here, so that one which outlasts an uninstall leaves nothing behind.
 */
export function writePrivate(path: string, text: string, { durable = false } = {}): void {
  writing(path, () => replaceFile(path, Buffer.from(text), { mode: 0o600, durable }));
}

/** Names the file in a failure. Node's own message names no file, or a temporary one. */
export function writing(path: string, write: () => void): void {
  try {
    write();
  } catch (cause) {
    const reason = messageOf(cause).replace(/^(E[A-Z]+: [^,]*),.*/s, '$1');
    throw new Error(`could not write ${path}: ${reason}`, { cause });
  }
}

/** Puts a complete copy in the file's place, or throws. write-file-atomic would take a short write for a whole one. */
export function replaceFile(path: string, bytes: Buffer, { mode, durable, check }: Replacement): void {
  const old = statFile(path);
  const wanted = mode ?? (old && old.mode & 0o7777);
  const copy = join(dirname(path), `.paneline-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  try {
    withFile(openSync(copy, 'wx', wanted), (file) => {
      writeFileSync(file, bytes);
      if (old) keepOwner(file, old);
      // Some file systems refuse every chmod, so it is left out unless the umask has taken something.
      if (wanted !== undefined && (fstatSync(file).mode & wanted) !== wanted) fchmodSync(file, wanted);
      if (durable) fsyncSync(file);
    });
    check?.();
    renameSync(copy, path);
  } catch (error) {
    rmSync(copy, { force: true });
    throw error;
  }
  if (durable) flushFolder(dirname(path));
}

/** Deletes the copies that a process left in `dir` when it was killed. */
export function removeAbandonedCopies(dir: string): void {
  for (const name of namesIn(dir)) {
    const pid = name.match(COPY_NAME)?.[1];
    if (pid && !isRunning(Number(pid))) rmSync(join(dir, name), { force: true });
  }
}

export function removeOlderThan(dir: string, milliseconds: number): void {
  for (const name of namesIn(dir)) {
    const stats = statFile(join(dir, name));
    if (stats && Date.now() - stats.mtimeMs > milliseconds) rmSync(join(dir, name), { force: true });
  }
}

function keepOwner(file: number, { uid, gid }: Stats): void {
  const made = fstatSync(file);
  const isAllowed = made.uid === 0 || (made.uid === uid && process.getgroups?.().includes(gid));
  if (isAllowed && (made.uid !== uid || made.gid !== gid)) fchownSync(file, uid, gid);
}

// Otherwise a power cut can undo the rename and keep a later step that relies on it.
function flushFolder(dir: string): void {
  try {
    withFile(openSync(dir, 'r'), fsyncSync);
  } catch (error) {
    // Not every file system can flush a folder.
    if (!/^(?:EINVAL|ENOTSUP|EBADF|EACCES)$/.test(`${(error as NodeJS.ErrnoException).code}`)) throw error;
  }
}

function withFile(file: number, use: (file: number) => void): void {
  try {
    use(file);
  } finally {
    closeSync(file);
  }
}
