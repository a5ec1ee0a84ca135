import { commitsMadeIn, type Push, readConfig, readLastPush, readReflog, readRefs } from './clone.ts';
import { type Remotes, readRemotes } from './remote-list.ts';
import { defaultBranchOf, type LocalBranch, remoteNamesOf } from './remote-names.ts';
import { fullName, type HostTest, type Repository } from './remote-url.ts';

/** A branch on GitHub that a pull request may come from. */
export interface HeadBranch extends Repository {
  ref: string;
  /** Otherwise its pull request counts only if it holds the local commit. */
  certain: boolean;
  defaultBranch?: string;
}

/** Where a branch is pushed, and so where its pull request may be. */
export interface PushedBranch {
  cwd: string;
  branch: string;
  commit: string;
  commitWasMadeHere: boolean;
  /** Pushes to a default branch are left out, since no pull request follows them. */
  lastPush?: Push;
  /** The likeliest repository. All the others are on its host. */
  head: Repository;
  heads: HeadBranch[];
  /** The repositories that the clone fetches from, which a pull request may go to. */
  bases: Repository[];
  /** Known when the branch was fetched from refs/pull/N/head. */
  numbered?: { base: Repository; number: number };
}

/** Undefined for a branch with no commit, or no remote on any host. */
export async function readPushedBranch(
  cwd: string,
  name: string,
  isGitHub: HostTest,
): Promise<PushedBranch | undefined> {
  const [config, refs] = await Promise.all([readConfig(cwd), readRefs(cwd)]);
  const tip = refs.get(`refs/heads/${name}`);
  if (!tip) return undefined;
  const [remotes, reflog] = await Promise.all([
    readRemotes(cwd, config, isGitHub),
    readReflog(cwd, `refs/heads/${name}`),
  ]);
  const remote = config(`branch.${name}.remote`).at(-1);
  const ref = config(`branch.${name}.merge`)[0]?.replace(/^refs\/heads\//, '');
  const tracked = remote && remote !== '.' && ref ? { remote, ref } : undefined;
  const branch = { cwd, name, tip, reflog, tracked, config, refs, remotes: remotes.names };

  const numbered = await numberOf(branch, remotes);
  const heads = await headsOf(branch, remotes);
  const places = numbered ? [numbered.base, ...heads] : heads;
  const head = places.find(({ host }) => isGitHub(host)) ?? places[0];
  if (!head) return undefined;
  const isOnHost = ({ host }: Repository) => host === head.host;
  return {
    cwd,
    branch: name,
    commit: tip.commit,
    commitWasMadeHere: commitsMadeIn(reflog).has(tip.commit),
    lastPush: await readLastPush(cwd, trackingRefsOf(branch, heads)),
    head,
    heads: heads.filter(isOnHost),
    bases: (await basesOf(branch, remotes)).filter(isOnHost),
    numbered: numbered && isOnHost(numbered.base) ? numbered : undefined,
  };
}

async function headsOf(branch: LocalBranch, remotes: Remotes): Promise<HeadBranch[]> {
  const heads = new Map<string, HeadBranch>();
  for (const { remote, direction, ref, certain } of await remoteNamesOf(branch)) {
    const repository = await remotes.repositoryOf(remote, direction);
    if (!repository || ref.startsWith('refs/')) continue;
    const key = `${repository.host}/${fullName(repository)} ${ref}`;
    const defaultBranch = defaultBranchOf(remote, branch.refs);
    if (!heads.get(key)?.certain) heads.set(key, { ...repository, ref, certain, defaultBranch });
  }
  return [...heads.values()];
}

function trackingRefsOf({ remotes, refs }: LocalBranch, heads: HeadBranch[]): string[] {
  const names = heads
    .filter(({ ref, defaultBranch = 'main' }) => ref !== defaultBranch)
    .map(({ ref }) => ref);
  const candidates = remotes.flatMap((remote) => names.map((name) => `refs/remotes/${remote}/${name}`));
  return [...new Set(candidates)].filter((ref) => refs.has(ref));
}

// A clone can have a remote for every contributor, so only those that are likely to take pull requests count.
async function basesOf({ config, tracked }: LocalBranch, remotes: Remotes): Promise<Repository[]> {
  const chosenInGh = remotes.names.filter((name) => config(`remote.${name}.gh-resolved`).includes('base'));
  const names = [...chosenInGh, 'upstream', 'origin', tracked?.remote ?? '', remotes.names[0] ?? ''];
  const bases = names.filter((name) => remotes.names.includes(name));
  return (await Promise.all(bases.map((name) => remotes.repositoryOf(name, 'fetch')))).filter(
    (each) => !!each,
  );
}

// `gh pr checkout` leaves the number in the config, and `git fetch origin pull/N/head:name` in the reflog.
async function numberOf(
  { tracked, reflog }: LocalBranch,
  remotes: Remotes,
): Promise<PushedBranch['numbered']> {
  const origin = tracked ? `${tracked.remote} ${tracked.ref}` : reflog.at(-1)?.action;
  const [, remote, number] = origin?.match(/(\S+) \+?(?:refs\/)?pull\/(\d+)\/head\b/) ?? [];
  const base = remote && (await remotes.repositoryOf(remote, 'fetch'));
  return base ? { base, number: Number(number) } : undefined;
}
