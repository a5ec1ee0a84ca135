// Decides whether a conversation has been in a folder that summary.exclude names.
import { statSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { foldersUpFrom, mainCheckoutOf, physicalPath } from '../system/folders.ts';
import { expandHome } from '../system/paths.ts';
import type { Settings } from './table.ts';

export function summariesAreOn(settings: Settings, { folders = [] }: { folders?: string[] }): boolean {
  if (!settings['summary.enabled']) return false;
  const excluded = settings['summary.exclude'].flatMap((folder) => spellingsOf(expandHome(folder)));
  return !excluded.some((outer) => folders.flatMap(spellingsOf).some((folder) => isWithin(folder, outer)));
}

/**
 * A folder, and the other folders whose exclusion covers it: its physical path, and for a git worktree the
 * same place in the main checkout. They are kept with the conversation, since the worktree may be deleted.
 */
export function foldersBehind(folder: string): string[] {
  const inMainCheckout = (root: string) => {
    const main = mainCheckoutOf(root);
    return main ? [join(main, relative(root, physicalPath(folder)))] : [];
  };
  return [
    ...new Set([...spellingsOf(folder), ...foldersUpFrom(physicalPath(folder)).flatMap(inMainCheckout)]),
  ];
}

function spellingsOf(folder: string): string[] {
  return [resolve(folder), physicalPath(folder)];
}

// Many disks ignore case and how accents are encoded. Such spellings differ only where both folders exist.
function isWithin(folder: string, outer: string): boolean {
  const fold = (path: string) => path.normalize().toLowerCase();
  const namesake = foldersUpFrom(folder).find((parent) => fold(parent) === fold(outer));
  if (!namesake) return false;
  const [one, other] = [identityOf(namesake), identityOf(outer)];
  return !one || !other || one === other;
}

function identityOf(folder: string): string | undefined {
  try {
    const { dev, ino } = statSync(folder);
    return `${dev} ${ino}`;
  } catch {
    return undefined;
  }
}
