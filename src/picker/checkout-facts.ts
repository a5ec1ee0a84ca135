// What git says of a checkout, beyond the branch that the service already knows.
import { basename, resolve } from 'node:path';
import { git, gitLines } from '../repo/git.ts';

export interface CheckoutFacts {
  repository: string;
  /** Lines of tracked files that differ from the last commit. */
  added: number;
  removed: number;
  /** Commits that no remote has. None in a repository without a remote. */
  unpushed: number;
}

export async function readCheckoutFacts(cwd: string): Promise<CheckoutFacts> {
  // Each fails by itself, as before the first commit or when it runs out of time.
  const ask = (...args: string[]) => git(cwd, ...args).catch(() => '');
  const remotes = await gitLines(cwd, 'remote', '-v');
  const remote = remotes.find((line) => line.startsWith('origin\t')) ?? remotes[0];
  const address = remote?.match(/\t(.+?) \(/)?.[1];
  // `git diff` would rewrite the index, even when told to take no locks.
  const changes = await ask('diff-index', '--numstat', '-M', 'HEAD', '--');
  const counts = [...changes.matchAll(/^(\d+)\t(\d+)\t/gm)];
  const total = (column: number) => counts.reduce((sum, row) => sum + Number(row[column]), 0);
  return {
    // Without a remote, it is named by the folder that all its worktrees share.
    repository: nameIn(address ?? resolve(cwd, await ask('rev-parse', '--git-common-dir'))),
    added: total(1),
    removed: total(2),
    unpushed: remote ? Number(await ask('rev-list', '--count', 'HEAD', '--not', '--remotes', '--')) : 0,
  };
}

// An address can hold credentials, before its host or in its query.
function nameIn(address: string): string {
  return basename(address.replace(/\?.*/, '').replace(/\/?\.git\/*$/, '')).replace(/^.*[:@]/, '');
}
