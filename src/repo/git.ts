import { simpleGit } from 'simple-git';

const DEADLINE_MS = 5000;

/** Runs git without ever touching the index. */
export async function git(cwd: string, ...args: string[]): Promise<string> {
  const client = simpleGit({ baseDir: cwd, timeout: { block: DEADLINE_MS } });
  return (await client.raw(['--no-optional-locks', ...args])).trim();
}

export async function gitLines(cwd: string, ...args: string[]): Promise<string[]> {
  return (await git(cwd, ...args)).split('\n').filter(Boolean);
}
