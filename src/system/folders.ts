import { realpathSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { readText } from './read.ts';

export function foldersUpFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersUpFrom(dirname(folder))];
}

/** With links followed, and in the disk's own spelling. A folder that is not there stays as it is. */
export function physicalPath(folder: string): string {
  try {
    return realpathSync.native(folder);
  } catch {
    return resolve(folder);
  }
}

/** For the root of a git worktree, the checkout or the bare repository that it belongs to. */
export function mainCheckoutOf(root: string): string | undefined {
  const linked = readText(resolve(root, '.git'))?.match(/^gitdir: (.*)\/worktrees\/[^/\n]+$/m)?.[1];
  if (!linked) return undefined;
  const repository = physicalPath(resolve(root, linked));
  return basename(repository) === '.git' ? dirname(repository) : repository;
}
