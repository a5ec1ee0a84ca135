// Which branches on the remotes may be this local branch.
import { type Config, commitsMadeIn, type Ref, type ReflogEntry, readReflog } from './clone.ts';
import type { Direction } from './remote-list.ts';

export interface LocalBranch {
  cwd: string;
  name: string;
  tip: Ref;
  reflog: ReflogEntry[];
  /** The remote and the branch there that it tracks. */
  tracked?: { remote: string; ref: string };
  config: Config;
  refs: Map<string, Ref>;
  remotes: string[];
}

export interface RemoteName {
  remote: string;
  direction: Direction;
  ref: string;
  /** Otherwise a pull request from it counts only if it holds the local commit. */
  certain: boolean;
}

/** What the tracked branch is to the local one. git records a parent and a second name alike. */
type Relation = 'itself' | 'perhaps itself' | 'parent';

// Names of branches that work is started from, and that nobody checks out under another name to work on.
const LONG_LIVED =
  /^(main|master|trunk|dev|develop(ment)?|next|stag(e|ing)|prod(uction)?|stable|releases?\b.*)$/;

/** The likeliest comes first. */
export async function remoteNamesOf(branch: LocalBranch): Promise<RemoteName[]> {
  const { name, tip, tracked, config, remotes } = branch;
  const relation = await relationToTracked(branch);
  const own = relation === 'itself' ? tracked : undefined;
  const chosen = config(`branch.${name}.pushremote`).at(-1) ?? config('remote.pushdefault').at(-1);
  // A branch started from upstream/main tracks upstream, but is pushed to the fork.
  const usual = remotes.includes('origin') ? 'origin' : (tracked?.remote ?? remotes[0]);
  const remote = chosen ?? own?.remote ?? usual;
  const ref = tip.pushedAs.match(/^refs\/heads\/(.+)/)?.[1] ?? name;
  // A branch that tracks its own name is pushed under others only to be deployed or kept safe.
  const pushed = namesPushedTo(branch).filter((each) => own?.ref !== name || each.ref === name);
  // When the branch is known to be elsewhere, one of its name here may be someone else's.
  const isElsewhere = own && own.remote === remote ? own.ref !== ref : !chosen && pushed.length > 0;
  const names: (RemoteName | '' | undefined)[] = [
    ...pushed,
    remote && { remote, direction: 'push', ref, certain: !isElsewhere },
    ...(relation === 'parent' ? [] : trackedNames(branch, relation === 'itself')),
    usual && { remote: usual, direction: 'push', ref: name, certain: false },
  ];
  return names.filter((each) => !!each);
}

export function defaultBranchOf(remote: string, refs: Map<string, Ref>): string | undefined {
  return refs.get(`refs/remotes/${remote}/HEAD`)?.target.slice(`refs/remotes/${remote}/`.length);
}

async function relationToTracked(branch: LocalBranch): Promise<Relation> {
  const { name, tracked, config, refs, remotes, reflog } = branch;
  if (!tracked) return 'parent';
  // Only the checkout of a fork's pull request tracks a URL.
  if (tracked.ref === name || !remotes.includes(tracked.remote)) return 'itself';
  if (tracked.ref === defaultBranchOf(tracked.remote, refs)) return 'parent';
  const pushes = await pushesToTracked(branch);
  const made = commitsMadeIn(reflog);
  if (pushes.some(({ commit }) => made.has(commit))) return 'itself';
  if (isSeparateBranch(tracked.remote, tracked.ref, refs)) return 'parent';
  const wasRenamed = reflog.some(({ action }) => action.includes(`renamed refs/heads/${tracked.ref} to`));
  if (wasRenamed || (pushes.length > 0 && !startedAtTracked(branch))) return 'itself';
  const pushDefault = config('push.default').at(-1);
  if (pushDefault === 'upstream' || pushDefault === 'tracking') return 'itself';
  const hasOwnName = pushDefault === 'current' || namesPushedTo(branch).length > 0;
  return hasOwnName ? 'parent' : 'perhaps itself';
}

async function pushesToTracked({ cwd, tip, refs }: LocalBranch): Promise<ReflogEntry[]> {
  const reflog = refs.has(tip.upstream) ? await readReflog(cwd, tip.upstream) : [];
  return reflog.filter(({ action }) => action === 'update by push');
}

function startedAtTracked({ reflog, tracked }: LocalBranch): boolean {
  return reflog.at(-1)?.action.endsWith(`${tracked?.remote}/${tracked?.ref}`) ?? false;
}

// One that has a local branch of its own is the next in a stack, and not a second name for this one.
function isSeparateBranch(remote: string, ref: string, refs: Map<string, Ref>): boolean {
  return LONG_LIVED.test(ref) || ref === defaultBranchOf(remote, refs) || refs.has(`refs/heads/${ref}`);
}

// With a pushurl, the branch is in the fetched repository only if it came from there.
function trackedNames(branch: LocalBranch, certain: boolean): RemoteName[] {
  if (!branch.tracked) return [];
  return [
    { ...branch.tracked, direction: 'push', certain },
    { ...branch.tracked, direction: 'fetch', certain: certain && startedAtTracked(branch) },
  ];
}

/** A push without --set-upstream leaves no config, only a remote-tracking ref at one of the branch's commits. */
function namesPushedTo({ name, reflog, refs, remotes }: LocalBranch): RemoteName[] {
  const made = commitsMadeIn(reflog);
  const reached = [...refs].filter(([, { commit, target }]) => made.has(commit) && !target);
  const names = remotes.flatMap((remote) =>
    reached
      .filter(([full]) => full.startsWith(`refs/remotes/${remote}/`))
      .map(([full]) => full.slice(`refs/remotes/${remote}/`.length))
      .filter((ref) => ref === name || !isSeparateBranch(remote, ref, refs))
      .map((ref): RemoteName => ({ remote, direction: 'push', ref, certain: true })),
  );
  return names.sort((a, b) => Number(b.ref === name) - Number(a.ref === name));
}
