import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Checkout } from '../state/parts.ts';
import { foldersUpFrom } from '../system/folders.ts';
import { fileStamp, readText } from '../system/read.ts';
import { messageOf } from '../text/display.ts';
import { git } from './git.ts';

/** Undefined outside a repository, and when the directory is gone. Any other failure of git throws. */
export async function readCheckout(cwd: string): Promise<Checkout | undefined> {
  try {
    return await readHead(cwd);
  } catch (error) {
    // git may speak another language, so its words alone cannot tell.
    const isOutside =
      !existsSync(cwd) || !foldersUpFrom(cwd).some((folder) => existsSync(join(folder, '.git')));
    if (isOutside || /not a git repository/i.test(messageOf(error))) return undefined;
    throw error;
  }
}

async function readHead(cwd: string): Promise<Checkout> {
  // The way up, and not the top itself, so that a path through a link stays as the agent writes it.
  const [gitDir = '', up = ''] = (await git(cwd, 'rev-parse', '--absolute-git-dir', '--show-cdup')).split(
    '\n',
  );
  const headFile = headFileIn(gitDir);
  // The stamp is taken first, so that a switch during the reading is noticed afterwards.
  const headStamp = fileStamp(headFile);
  const branch = (await git(cwd, 'branch', '--show-current')) || branchBeingRebased(gitDir);
  const name = branch || (await git(cwd, 'rev-parse', '--short', 'HEAD'));
  return { name, detached: !branch, cwd, root: resolve(cwd, up), headFile, headStamp };
}

// With reftable, the file named HEAD is a stub that never changes. Each worktree has a list of tables.
function headFileIn(gitDir: string): string {
  const tables = join(gitDir, 'reftable', 'tables.list');
  return existsSync(tables) ? tables : join(gitDir, 'HEAD');
}

function branchBeingRebased(gitDir: string): string | undefined {
  return ['rebase-merge', 'rebase-apply']
    .map((folder) => readText(join(gitDir, folder, 'head-name'))?.match(/^refs\/heads\/(.+)/)?.[1])
    .find(Boolean);
}
