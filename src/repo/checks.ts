import * as z from 'zod/mini';
import type { PullRequest } from '../state/view-parts.ts';
import type { GitHub } from './github.ts';
import { unlessHidden } from './github-error.ts';
import type { Repository } from './remote-url.ts';

const id = z.nullish(z.number());
const text = z.nullish(z.string());

const Run = z.object({
  id,
  name: text,
  status: z.string(),
  conclusion: text,
  started_at: text,
  app: z.nullish(z.object({ id, slug: text })),
  check_suite: z.nullish(z.object({ id })),
});
type Run = z.infer<typeof Run>;
const Runs = z.object({ check_runs: z.array(Run) });
const Workflows = z.object({
  workflow_runs: z.optional(
    z.array(z.object({ check_suite_id: id, workflow_id: id, name: text, event: text })),
  ),
});
const Statuses = z.object({
  state: z.string(),
  total_count: z.optional(z.number()),
  statuses: z.optional(z.array(z.object({ state: z.string() }))),
});

// Whatever is in neither list has given no verdict, as a `stale` run has not.
const PASSED = ['success', 'neutral', 'skipped'];
const FAILED = ['failure', 'timed_out', 'cancelled', 'action_required', 'startup_failure', 'error'];

export async function readChecks(
  github: GitHub,
  base: Repository,
  commit: string,
): Promise<PullRequest['checks']> {
  const runs = await readNewestRuns(github, base, commit);
  const results = [...runs.map(resultOf), ...(await readStatuses(github, base, commit))];
  if (results.length === 0) return null;
  if (results.some((result) => FAILED.includes(result))) return 'failing';
  return results.every((result) => PASSED.includes(result)) ? 'passing' : 'pending';
}

function resultOf({ status, conclusion }: Run): string {
  return (status === 'completed' && conclusion) || 'pending';
}

async function readStatuses(github: GitHub, base: Repository, commit: string): Promise<string[]> {
  const pages = await github.pages(base, commitPath(commit, 'status'), Statuses).catch(unlessHidden);
  return (pages ?? []).flatMap(({ state, total_count, statuses = [] }) => {
    if (statuses.length > 0) return statuses.map((status) => status.state);
    // With no statuses at all, the combined state is "pending".
    return total_count ? [state] : [];
  });
}

// GitHub's own filter keeps the newest run only within a suite, and each run of a workflow is a new suite.
async function readNewestRuns(github: GitHub, base: Repository, commit: string): Promise<Run[]> {
  const pages = await github.pages(base, commitPath(commit, 'check-runs'), Runs).catch(unlessHidden);
  const runs = (pages ?? []).flatMap((page) => page.check_runs).sort(newestFirst);
  // The workflows cost a request, so they are asked for only when runs of one name disagree.
  const isDisputed =
    firstOfEach(runs, (run) => [checkOf(run), resultOf(run)]).length > firstOfEach(runs, checkOf).length;
  const workflows = isDisputed ? await readWorkflows(github, base, commit) : undefined;
  return firstOfEach(runs, (run) => [checkOf(run), workflows?.get(run.check_suite?.id ?? Number.NaN)]);
}

/** By suite. GitHub's page lists a job once for each workflow, and for each event that started it. */
async function readWorkflows(github: GitHub, base: Repository, commit: string) {
  const pages = await github
    .pages(base, '/actions/runs', Workflows, { head_sha: commit })
    .catch(unlessHidden);
  const runs = (pages ?? []).flatMap((page) => page.workflow_runs ?? []);
  return new Map(runs.map((run) => [run.check_suite_id, `${run.workflow_id ?? run.name} ${run.event}`]));
}

function checkOf(run: Run): unknown {
  return run.name ? [run.app?.id ?? run.app?.slug, run.name] : run;
}

// A run that is still queued may have no time, but ids rise.
function newestFirst(a: Run, b: Run): number {
  return Date.parse(b.started_at ?? '') - Date.parse(a.started_at ?? '') || (b.id ?? 0) - (a.id ?? 0);
}

function firstOfEach(runs: Run[], keyOf: (run: Run) => unknown): Run[] {
  return [...new Map(runs.toReversed().map((run) => [JSON.stringify(keyOf(run)), run])).values()];
}

const commitPath = (commit: string, list: string): string => `/commits/${encodeURIComponent(commit)}/${list}`;
