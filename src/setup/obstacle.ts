// A file is only ever replaced by a complete copy. Writing into it would get past most of these obstacles,
// but a full disk or a kill would then leave half a file.
import { accessSync, constants, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { readText } from '../system/read.ts';
import { missingFolders, realFile } from './user-file.ts';

/** Why the file cannot be replaced, in words that follow its name. */
export function findObstacle(path: string): string | undefined {
  const real = realFile(path);
  const stats = statSync(real, { throwIfNoEntry: false });
  // root can write anything, but the mode says what the user wants.
  if (stats && !(isWritable(real) && stats.mode & 0o200)) return 'is read-only';
  const folder = dirname(missingFolders(real).at(-1) ?? real);
  if (!statSync(folder).isDirectory()) throw new Error(`${folder} is not a folder`);
  if (!isWritable(folder)) return 'is in a read-only folder';
  if (!stats) return undefined;
  if (isMountPoint(real)) return 'is a mount point';
  if (stats.nlink > 1) return 'has another hard link';
  return [0, stats.uid].includes(process.getuid?.() ?? 0) ? undefined : 'belongs to another user';
}

function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

// Only Linux mounts single files. Device numbers do not tell, since a bind mount can stay on one device.
function isMountPoint(path: string): boolean {
  const escaped = path.replace(
    /[ \t\n\\]/g,
    (blank) => `\\${blank.charCodeAt(0).toString(8).padStart(3, '0')}`,
  );
  const mounts = readText('/proc/self/mountinfo') ?? '';
  return mounts.split('\n').some((line) => line.split(' ')[4] === escaped);
}
