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
  statuses: z.optional(z.array(z.object({ id, context: text, state: z.string() }))),
});

// Whatever is in neither list has given no verdict, as a `stale` run has not.
const PASSED = ['success', 'neutral', 'skipped'];
const FAILED = ['failure', 'timed_out', 'cancelled', 'action_required', 'startup_failure', 'error'];

/** A check run or a commit status. */
export interface Check {
  list: 'check-runs' | 'status';
  /** Tells this attempt from any other, on this commit or the next. */
  id: string;
  name?: string;
  result: string;
}

const hasFailed = ({ result }: Check): boolean => FAILED.includes(result);
export const isPending = (check: Check): boolean => !hasFailed(check) && !PASSED.includes(check.result);

export async function readChecks(github: GitHub, base: Repository, commit: string): Promise<Check[]> {
  const runs = (await readNewestRuns(github, base, commit)).map(
    (run): Check => ({
      list: 'check-runs',
      id: `${commit} ${run.id} ${run.name}`,
      name: run.name || undefined,
      result: resultOf(run),
    }),
  );
  return [...runs, ...(await readStatuses(github, base, commit))];
}

export function verdictOf(checks: Check[]): PullRequest['checks'] {
  if (checks.length === 0) return null;
  if (checks.some(hasFailed)) return 'failing';
  return checks.some(isPending) ? 'pending' : 'passing';
}

/** The failed checks, with the one to name first: a new failure, or else the one that was named before. */
export function failuresOf(checks: Check[], idsBefore: string[]): Check[] {
  // A job that fails often has its siblings cancelled, and their names would hide the cause.
  const isCancelled = ({ result }: Check) => Number(result === 'cancelled');
  const age = ({ id }: Check) => idsBefore.indexOf(id);
  return checks.filter(hasFailed).sort((a, b) => isCancelled(a) - isCancelled(b) || age(a) - age(b));
}

function resultOf({ status, conclusion }: Run): string {
  return (status === 'completed' && conclusion) || 'pending';
}

async function readStatuses(github: GitHub, base: Repository, commit: string): Promise<Check[]> {
  const pages = await github.pages(base, commitPath(commit, 'status'), Statuses).catch(unlessHidden);
  const statuses = (pages ?? []).flatMap(({ state, total_count, statuses = [] }) => {
    if (statuses.length > 0) return statuses;
    // With no statuses at all, the combined state is "pending".
    return total_count ? [{ state }] : [];
  });
  return statuses.map(({ id, context, state }) => ({
    list: 'status',
    id: `${commit} ${id} ${context}`,
    name: context || undefined,
    result: state,
  }));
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
