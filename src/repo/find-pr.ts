import * as z from 'zod/mini';
import type { Access } from './access.ts';
import { isAncestor } from './clone.ts';
import { readForkParents } from './fork-parents.ts';
import type { GitHub } from './github.ts';
import { unlessHidden, unlessMissing } from './github-error.ts';
import { Pull } from './pull.ts';
import type { HeadBranch, PushedBranch } from './remote.ts';
import { fullName, type Repository } from './remote-url.ts';

const Numbers = z.array(z.object({ number: z.int() }));

interface Search {
  github: GitHub;
  access: Access;
  pushed: PushedBranch;
}

export interface Found {
  base: Repository;
  pull: Pull;
}

export async function findPullRequest(search: Search): Promise<Found | undefined> {
  return (await findByNumber(search)) ?? (await findByBranch(search));
}

async function findByNumber({ github, access, pushed }: Search): Promise<Found | undefined> {
  if (!pushed.numbered) return undefined;
  const { base, number } = pushed.numbered;
  // A number that does not exist is no reason to pause the repository.
  const read = () => github.get(base, `/pulls/${number}`, Pull).catch(unlessMissing);
  const pull = await access.ask(base, read);
  return pull && { base, pull };
}

async function findByBranch(search: Search): Promise<Found | undefined> {
  for (const headBranch of search.pushed.heads) {
    let closed: Found | undefined;
    for await (const [from, base] of routesOf(search, headBranch)) {
      const pull = await findIn(search, from, base);
      if (pull?.state === 'open') return { base, pull };
      closed ??= pull && { base, pull };
    }
    if (closed) return closed;
  }
  return undefined;
}

/** Pairs of a branch and a repository that it may have a pull request to. */
async function* routesOf(search: Search, headBranch: HeadBranch): AsyncGenerator<[HeadBranch, Repository]> {
  const { github, access, pushed } = search;
  const others = pushed.bases.filter((base) => fullName(base) !== fullName(headBranch));
  for (const base of [...others, headBranch]) yield [headBranch, base];
  if (access.isPaused(headBranch)) return;
  // This costs a request, so it waits until the remotes have shown no open pull request.
  const { current, parents } = await readForkParents(github, headBranch);
  // A redirect finds a moved repository, but GitHub filters pull requests by the owner's present name.
  for (const base of [...parents, ...others, headBranch])
    yield [{ ...headBranch, owner: current.owner }, base];
}

async function findIn(search: Search, headBranch: HeadBranch, base: Repository): Promise<Pull | undefined> {
  const pulls = await listPulls(search, headBranch, base);
  const open = pulls.filter(({ state }) => state === 'open');
  if (headBranch.certain && open[0]) return open[0];
  // Branch names are used again, so a closed one counts only if it holds the local commit.
  const closed = pulls.filter((pull) => pull.state !== 'open' && !isOnDefault(search, headBranch, pull));
  const candidates = [...open, ...closed];
  const exact = candidates.find(({ head }) => head.sha === search.pushed.commit);
  if (exact) return exact;
  for (const pull of candidates) if (await holdsCommit(search, base, pull)) return pull;
  return undefined;
}

async function listPulls(
  { github, access }: Search,
  headBranch: HeadBranch,
  base: Repository,
): Promise<Pull[]> {
  const query = { head: `${headBranch.owner}:${headBranch.ref}`, state: 'all' };
  const pages = await access.ask(base, () => github.pages(base, '/pulls', z.array(Pull), query));
  // A deleted fork leaves no owner.
  const ownerOf = ({ head }: Pull) => head.repo?.owner?.login ?? headBranch.owner;
  return (pages ?? [])
    .flat()
    .filter(
      (pull) =>
        pull.head.ref === headBranch.ref && ownerOf(pull).toLowerCase() === headBranch.owner.toLowerCase(),
    );
}

function isOnDefault({ pushed }: Search, { defaultBranch }: HeadBranch, { base }: Pull): boolean {
  return pushed.branch === (defaultBranch ?? base?.repo?.default_branch ?? 'main');
}

/** Whether the local commit is one of the pull request's own, as after "Update branch" on GitHub. */
async function holdsCommit({ github, pushed }: Search, base: Repository, pull: Pull): Promise<boolean> {
  const { cwd, commit, commitWasMadeHere } = pushed;
  // GitHub counts the merge itself as the pull request's, but a branch that starts there is a new one.
  if (commit === pull.merge_commit_sha || commit === pull.base?.sha) return false;
  const isBehind = await isAncestor(cwd, commit, pull.head.sha);
  if (isBehind === false) return false;
  // Any other ancestor may be a commit of the base branch.
  if (isBehind && commitWasMadeHere) return true;
  const pages = await github.pages(base, `/commits/${commit}/pulls`, Numbers).catch(unlessHidden);
  return pages?.flat().some(({ number }) => number === pull.number) ?? false;
}
