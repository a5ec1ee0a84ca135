import { expect, test } from 'vitest';
import { pull } from '../support/github.js';
import { startClone } from './clone.js';

/** A run of the job `test` in a suite of its own. A higher id is newer. */
const run = (id, conclusion, fields) => ({
  id,
  name: 'test',
  status: conclusion ? 'completed' : 'queued',
  conclusion,
  started_at: conclusion && new Date(id * 60_000).toISOString(),
  app: { id: 1 },
  check_suite: { id },
  ...fields,
});
const workflow = (suite, id, event = 'pull_request') => ({ check_suite_id: suite, workflow_id: id, event });
const FAILED_THEN_PASSED = [run(1, 'failure'), run(2, 'success')];

async function start(answers) {
  const clone = await startClone();
  clone.git('checkout', '-b', 'feature');
  Object.assign(clone.github, { pulls: { 'acme/shop': [pull(1)] }, ...answers });
  return clone;
}

test.each([
  [
    'a newer run that passed',
    'passing',
    { runs: [run(1, 'cancelled'), run(3, 'success'), run(2, 'failure')] },
  ],
  ['a newer run that failed', 'failing', { runs: [run(2, 'failure'), run(1, 'success')] }],
  ['a newer run that is queued', 'pending', { runs: [run(1, 'failure'), run(2, null)] }],
  ['two apps', 'failing', { runs: [run(1, 'failure'), run(2, 'success', { app: { id: 2 } })] }],
  ['one workflow', 'passing', { runs: FAILED_THEN_PASSED, workflows: [workflow(1, 7), workflow(2, 7)] }],
  ['two workflows', 'failing', { runs: FAILED_THEN_PASSED, workflows: [workflow(1, 7), workflow(2, 8)] }],
  [
    'two events',
    'failing',
    { runs: FAILED_THEN_PASSED, workflows: [workflow(1, 7, 'push'), workflow(2, 7)] },
  ],
  ['a stale run', 'pending', { runs: [run(1, 'stale')] }],
  ['a conclusion that is new', 'pending', { runs: [run(1, 'postponed')] }],
  ['skipped and neutral runs', 'passing', { runs: [run(1, 'skipped'), run(2, 'neutral', { name: 'lint' })] }],
  ['a run that needs action', 'failing', { runs: [run(1, 'action_required')] }],
  ['no checks', null, { runs: [] }],
  [
    'a status on a later page',
    'failing',
    { pageSize: 1, statuses: [{ state: 'success' }, { state: 'error' }] },
  ],
])('with %s, checks are %s', async (_, checks, answers) => {
  expect(await (await start(answers)).pr()).toMatchObject({ checks });
});

test('every page is read, and read again by its ETag', async () => {
  const runs = [1, 2, 3, 4, 5].map((id) => run(id, id < 5 ? 'success' : 'failure', { name: `job ${id}` }));
  const { github, pr, wait } = await start({ runs, pageSize: 2 });
  expect(await pr()).toMatchObject({ checks: 'failing' });
  const first = github.requests.splice(0);
  runs[4].conclusion = 'success';
  wait(20);
  expect(await pr()).toMatchObject({ checks: 'passing' });
  expect(github.requests.map(({ url, headers }) => headers['if-none-match'] && url)).toEqual(
    first.map(({ url }) => url),
  );
});
