// What a clone records: its config, its branches and their history.
import { git, gitLines } from './git.ts';

/** Every value of a config key, in the order in which git read them. */
export type Config = (key: string) => string[];

export interface Ref {
  commit: string;
  /** The ref that this one points at, as a remote's HEAD does. */
  target: string;
  /** The remote-tracking ref that a local branch follows. */
  upstream: string;
  /** The ref that a push refspec sends a local branch to. */
  pushedAs: string;
}

export interface ReflogEntry {
  commit: string;
  action: string;
}

export async function readConfig(cwd: string): Promise<Config> {
  const entries = (await git(cwd, 'config', '--list', '-z')).split('\0');
  return (key) =>
    entries.filter((entry) => entry.startsWith(`${key}\n`)).map((entry) => entry.slice(key.length + 1));
}

/** Local and remote branches by their full names, which a tag cannot share. */
export async function readRefs(cwd: string): Promise<Map<string, Ref>> {
  const format = '--format=%(refname) %(objectname) %(symref) %(upstream) %(push:remoteref)';
  const lines = await gitLines(cwd, 'for-each-ref', format, 'refs/heads', 'refs/remotes');
  return new Map(
    lines.map((line) => {
      const [name = '', commit = '', target = '', upstream = '', pushedAs = ''] = line.split(' ');
      return [name, { commit, target, upstream, pushedAs }];
    }),
  );
}

/** Newest first. */
export async function readReflog(cwd: string, ref: string): Promise<ReflogEntry[]> {
  const lines = await gitLines(cwd, 'log', '-g', '--no-show-signature', '--format=%H %gs', ref, '--');
  return lines.map((line) => {
    const [commit = '', ...words] = line.split(' ');
    return { commit, action: words.join(' ') };
  });
}

export interface Push {
  commit: string;
  at: number;
}

/** The latest push that moved any of these remote-tracking refs to where it is now. */
export async function readLastPush(cwd: string, refs: string[]): Promise<Push | undefined> {
  const format = ['--no-show-signature', '--date=unix', '--format=%H %gd %gs'];
  const lines = await Promise.all(refs.map((ref) => git(cwd, 'log', '-g', '-1', ...format, ref, '--')));
  const pushes = lines.flatMap((line) => {
    const [, commit, seconds] = line.match(/^(\w+) \S+@\{(\d+)\} update by push/) ?? [];
    return commit ? { commit, at: Number(seconds) * 1000 } : [];
  });
  return pushes.sort((a, b) => b.at - a.at)[0];
}

/** The commits that were made on a branch, and not those that it started from or was moved to. */
export function commitsMadeIn(reflog: ReflogEntry[]): Set<string> {
  const makesCommit = ({ commit, action }: ReflogEntry) =>
    /^(commit|cherry-pick|revert|am)\b|: Merge made/.test(action) ||
    (action.includes('(finish)') && !action.endsWith(commit));
  return new Set(reflog.filter(makesCommit).map(({ commit }) => commit));
}

/** Undefined when `later` has not been fetched. */
export async function isAncestor(cwd: string, commit: string, later: string): Promise<boolean | undefined> {
  // Without --missing, a partial clone would go to the network for the commit.
  const newest = (...range: string[]) =>
    git(cwd, 'rev-list', '--max-count=1', '--missing=allow-any', '--ignore-missing', ...range, '--');
  if (!/^[0-9a-f]{40,64}$/.test(later) || !(await newest(later))) return undefined;
  return !(await newest(commit, `^${later}`));
}
