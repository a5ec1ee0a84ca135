// What is asked and when, on a clock that the test moves.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { checkGitHub } from '../../src/doctor/github.ts';
import { githubDir } from '../../src/repo/cache.ts';
import { nextPollAt } from '../../src/repo/poll-schedule.ts';
import { pull } from '../support/github.js';
import { sendJson } from '../support/server.js';
import { startClone } from './clone.js';

const run = (name, conclusion) => ({ name, status: conclusion ? 'completed' : 'in_progress', conclusion });
const review = (login, state) => ({ user: { login }, state });

async function start({ token = true, ...answers } = {}) {
  const clone = await startClone();
  if (!token) vi.stubEnv('GH_TOKEN', undefined);
  clone.git('checkout', '-b', 'feature');
  Object.assign(clone.github, { pulls: { 'acme/shop': [pull(1)] }, runs: [run('test')], ...answers });
  clone.wait(0);
  /** A lookup, with the seconds until the next poll. */
  async function look(occasion) {
    const { pr, outlook } = await clone.lookUp(occasion);
    const next = outlook && nextPollAt(outlook, Date.now(), Date.now());
    return { ...pr, next: next && (next - Date.now()) / 1000 };
  }
  const pollAfter = (seconds) => {
    clone.wait(seconds);
    return look('poll');
  };
  return { ...clone, look, pollAfter };
}

test.each([
  [0, {}, 25],
  [0, { hasToken: false }, 50],
  [0, { funds: 'low' }, 300],
  [0, { askedAt: -10_000 }, 15],
  [0, { askedAt: -900_000 }, 25],
  [0, { pausedUntil: 600_000 }, 600],
  [0, { waitsUntil: 0 }, undefined],
  [31, {}, 50],
  [360, {}, undefined],
])('after %i minutes with %j, the next poll is in %s seconds', (minutes, fields, seconds) => {
  const outlook = {
    waitsUntil: Infinity,
    askedAt: 0,
    pausedUntil: 0,
    hasToken: true,
    funds: 'ample',
    ...fields,
  };
  expect(nextPollAt(outlook, -minutes * 60_000, 0)).toBe(seconds && seconds * 1000);
});

test('polls are conditional and shared, and go on until every check has ended', async () => {
  const { github, look, pollAfter } = await start({ statuses: [{ context: 'ci/deploy', state: 'pending' }] });
  expect(await look('turn')).toMatchObject({ checks: 'pending', next: 25 });
  github.requests.length = 0;
  await pollAfter(25);
  expect(await pollAfter(1)).toMatchObject({ next: 24 });
  expect(github.requests.map(({ headers }) => 'if-none-match' in headers)).toEqual(Array(5).fill(true));

  github.runs = [run('other', 'cancelled'), run('test', 'failure')];
  expect(await pollAfter(24)).toMatchObject({ checks: 'failing', failedCheck: 'test', next: 25 });
  github.statuses[0].state = 'error';
  expect(await pollAfter(25)).toMatchObject({ failedCheck: 'ci/deploy', next: undefined });
  expect(await pollAfter(25)).toMatchObject({ failedCheck: 'ci/deploy' });
});

test('checks that do not exist yet are waited for, but not for long', async () => {
  const { look, pollAfter } = await start({ runs: [] });
  expect(await look('turn')).toMatchObject({ checks: null, next: 25 });
  expect(await pollAfter(100)).toMatchObject({ checks: null, next: undefined });
});

test('a pull request is waited for only after a push, and never on the default branch', async () => {
  const { git, push, look, pollAfter } = await start({ pulls: {} });
  expect(await look('turn')).toEqual({ next: undefined });
  push('origin', 'feature');
  expect(await look('turn')).toEqual({ next: 25 });
  expect(await pollAfter(200)).toEqual({ next: undefined });
  git('checkout', 'main');
  push('origin', 'main');
  expect(await look('turn')).toEqual({ next: undefined });
});

test.each([true, false])('a push is followed though the answer is fresh (token: %s)', async (token) => {
  const { github, commit, push, look, pollAfter } = await start({ token, runs: [run('test', 'success')] });
  const sha = commit();
  expect(await look('turn')).toMatchObject({ checks: 'passing', next: undefined });
  push('origin', 'feature');
  expect(await look('turn')).toMatchObject({ checks: 'passing', next: expect.any(Number) });
  Object.assign(github, { pulls: { 'acme/shop': [pull(1, { sha })] }, runs: [run('test', 'failure')] });
  expect(await pollAfter(50)).toMatchObject({ checks: 'failing', next: undefined });
});

test('an outage and a rate limit put a poll off, and a bad token ends the polling', async () => {
  const { github, look, pollAfter } = await start();
  await look('turn');
  github.fail = (response) => sendJson(response, {}, 502);
  expect(await pollAfter(25)).toMatchObject({ checks: 'pending', next: 30 });
  github.fail = (response) => sendJson(response, {}, 429, { 'retry-after': '600' });
  expect(await pollAfter(30)).toMatchObject({ checks: 'pending', next: 600 });
  github.fail = (response) => sendJson(response, {}, 401);
  expect(await pollAfter(600)).toMatchObject({ checks: 'pending', next: undefined });
});

test('without a token, a quarter of an hour is polled within the minute, and no hour passes the limit', async () => {
  const { github, settings, look, pollAfter } = await start({ token: false });
  let { next } = await look('turn');
  const waits = [];
  for (let elapsed = next; elapsed < 3600; elapsed += next) {
    waits.push(next);
    ({ next } = await pollAfter(next));
  }
  expect(waits.slice(0, 18)).toEqual(Array(18).fill(50));
  expect(github.requests.length).toBeLessThanOrEqual(55);
  expect(JSON.stringify(await checkGitHub(settings))).toContain('hourly budget');
});

test('without a token, a status that came late is seen before the polling ends', async () => {
  const { github, look, pollAfter } = await start({ token: false });
  await look('turn');
  Object.assign(github, {
    runs: [run('test', 'success')],
    statuses: [{ context: 'late', state: 'pending' }],
  });
  expect(await pollAfter(50)).toMatchObject({ checks: 'pending', next: 50 });
});

test.each([
  [undefined, [review('ann', 'COMMENTED')], {}],
  ['requested', [], { requested_teams: [{ slug: 'core' }] }],
  [
    'approved',
    [review('ann', 'CHANGES_REQUESTED'), review('ann', 'APPROVED'), review('ann', 'COMMENTED')],
    {},
  ],
  ['changes', [review('ann', 'CHANGES_REQUESTED'), review('bob', 'APPROVED')], {}],
  [undefined, [review('ann', 'APPROVED'), review('ann', 'DISMISSED')], {}],
])('the review is %s after %j', async (expected, reviews, fields) => {
  const { pr } = await start({ reviews, pulls: { 'acme/shop': [pull(1, fields)] } });
  expect((await pr()).review).toBe(expected);
});

test.each([
  ['500', (response) => sendJson(response, {}, 500)],
  ['404', (response) => sendJson(response, {}, 404)],
  ['nonsense', (response) => response.end('<html>')],
  ['a hang', () => {}],
])('after %s for the review and conflicts, they stay and the checks move on', async (_, fail) => {
  const pulls = { 'acme/shop': [pull(1, { mergeable: false })] };
  const { github, look, pollAfter } = await start({ pulls, reviews: [review('ann', 'APPROVED')] });
  const readiness = { review: 'approved', hasConflicts: true };
  expect(await look('turn')).toMatchObject(readiness);
  Object.assign(github, { pulls: { 'acme/shop': [pull(1)] }, failAt: { 1: fail, reviews: fail } });
  github.runs.push(run('lint', 'failure'));
  expect(await pollAfter(25)).toMatchObject({ ...readiness, failedCheck: 'lint', next: 25 });
});

test("the last release's answer still opens, and its responses, which lack names, are asked for again", async () => {
  const { github, pr, wait } = await start({ statuses: [{ context: 'ci/deploy', state: 'failure' }] });
  await pr();
  const file = join(
    githubDir(),
    readdirSync(githubDir()).find((name) => name.endsWith('.json')),
  );
  const dropNew = (key, value) => (['course', 'context', 'failedCheck'].includes(key) ? undefined : value);
  writeFileSync(file, JSON.stringify(JSON.parse(readFileSync(file, 'utf8'), dropNew)));
  github.fail = (response) => sendJson(response, {}, 500);
  expect(await pr()).toMatchObject({ number: 1, checks: 'failing' });
  github.fail = undefined;
  wait(40);
  expect(await pr()).toMatchObject({ failedCheck: 'ci/deploy' });
});
