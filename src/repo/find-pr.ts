import * as z from 'zod/mini';
import type { PullRequest } from '../state/events.ts';
import { type GitHub, statusOf } from './github.ts';
import type { Published, Repository } from './remote.ts';

const Named = z.object({ name: z.optional(z.string()), owner: z.optional(z.object({ login: z.string() })) });
const Pull = z.object({
  number: z.int(),
  state: z.string(),
  draft: z.optional(z.boolean()),
  merged_at: z.nullish(z.string()),
  html_url: z.string(),
  head: z.object({ ref: z.string(), sha: z.string(), repo: z.nullish(Named) }),
  base: z.optional(z.object({ repo: z.optional(z.object({ default_branch: z.optional(z.string()) })) })),
});
type Pull = z.infer<typeof Pull>;
const Runs = z.object({
  check_runs: z.array(z.object({ status: z.string(), conclusion: z.nullish(z.string()) })),
});
const Status = z.object({ state: z.string(), total_count: z.number() });
const Fork = z.object({ parent: z.optional(Named) });

const FAILED = ['failure', 'timed_out', 'cancelled', 'action_required', 'startup_failure', 'error'];

export async function findPullRequest(github: GitHub, published: Published): Promise<PullRequest | null> {
  for await (const { owner, repo } of basesOf(github, published)) {
    const pull = await findIn(github, { owner, repo }, published);
    if (!pull) continue;
    const state = pull.merged_at
      ? 'merged'
      : pull.state !== 'open'
        ? 'closed'
        : pull.draft
          ? 'draft'
          : 'open';
    const checks =
      pull.state === 'open' ? await readChecks(github, { owner, repo, ref: pull.head.sha }) : null;
    return { number: pull.number, state, checks, url: pull.html_url };
  }
  return null;
}

type Base = Pick<Repository, 'owner' | 'repo'>;

// The fork's parent costs a request, so it is asked for only when nothing else has a pull request.
async function* basesOf(github: GitHub, { head, upstream }: Published): AsyncGenerator<Base> {
  if (upstream?.host === head.host) yield upstream;
  yield head;
  if (upstream?.host === head.host) return;
  const { parent } = await github.get(
    '/repos/{owner}/{repo}',
    { owner: head.owner, repo: head.repo },
    (data) => Fork.parse(data),
  );
  if (parent?.owner && parent.name) yield { owner: parent.owner.login, repo: parent.name };
}

async function findIn(github: GitHub, base: Base, published: Published): Promise<Pull | undefined> {
  const { head, ref, commit, number, defaultBranch } = published;
  if (number)
    return github.get('/repos/{owner}/{repo}/pulls/{number}', { ...base, number }, (data) =>
      Pull.parse(data),
    );
  const query = { ...base, head: `${head.owner}:${ref}`, state: 'all', per_page: 20 };
  const pulls = await github.get('/repos/{owner}/{repo}/pulls', query, (data) => z.array(Pull).parse(data));
  const ownerOf = (pull: Pull) => pull.head.repo?.owner?.login ?? head.owner;
  const ours = pulls.filter(
    (pull) => pull.head.ref === ref && ownerOf(pull).toLowerCase() === head.owner.toLowerCase(),
  );
  // Branch names are used again, so a closed one counts only at the very same commit.
  const isDefault = (pull: Pull) => ref === (defaultBranch ?? pull.base?.repo?.default_branch ?? 'main');
  return (
    ours.find((pull) => pull.state === 'open') ??
    ours.find((pull) => pull.head.sha === commit && !isDefault(pull))
  );
}

async function readChecks(github: GitHub, commit: Base & { ref: string }): Promise<PullRequest['checks']> {
  const route = '/repos/{owner}/{repo}/commits/{ref}';
  const runs = await github
    .get(`${route}/check-runs`, { ...commit, per_page: 100 }, (data) => Runs.parse(data))
    .catch(unlessHidden);
  const status = await github
    .get(`${route}/status`, commit, (data) => Status.parse(data))
    .catch(unlessHidden);
  const results = (runs?.check_runs ?? []).map((run) =>
    run.status === 'completed' ? `${run.conclusion}` : 'pending',
  );
  // With no statuses at all, the combined state is "pending".
  if (status?.total_count) results.push(status.state);
  if (results.length === 0) return null;
  if (results.some((result) => FAILED.includes(result))) return 'failing';
  return results.includes('pending') ? 'pending' : 'passing';
}

// A fine-grained token may see a pull request but not its checks.
function unlessHidden(error: unknown): undefined {
  if (statusOf(error) !== 404 && !/not accessible/.test(`${error}`)) throw error;
}
