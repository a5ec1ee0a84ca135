import { resolve } from 'node:path';
import { simpleGit } from 'simple-git';
import type { Checkout } from '../state/events.ts';
import { fileStamp } from '../system/read.ts';

const DEADLINE_MS = 5000;

/** Runs git without ever touching the index. */
export async function git(cwd: string, ...args: string[]): Promise<string> {
  const client = simpleGit({ baseDir: cwd, timeout: { block: DEADLINE_MS } });
  return (await client.raw(['--no-optional-locks', ...args])).trim();
}

/** Undefined outside a repository, and when the directory is gone. */
export async function readCheckout(cwd: string): Promise<Checkout | undefined> {
  try {
    const [branch, head] = await Promise.all([
      git(cwd, 'branch', '--show-current'),
      git(cwd, 'rev-parse', '--git-path', 'HEAD'),
    ]);
    const name = branch || (await git(cwd, 'rev-parse', '--short', 'HEAD'));
    const headFile = resolve(cwd, head);
    return { name, detached: !branch, cwd, headFile, headStamp: fileStamp(headFile) };
  } catch {
    return undefined;
  }
}
