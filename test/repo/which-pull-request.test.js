import { expect, test } from 'vitest';
import { pull } from '../support/github.js';
import { sendJson } from '../support/server.js';
import { startClone, urlOf } from './clone.js';

const MERGED = { state: 'closed', merged_at: '2026-01-01' };
const numberOf = async (clone) => (await clone.pr())?.number ?? null;

test.each([
  ['origin/staging', 'staging', () => {}],
  ['a release branch', 'release/2.1', () => {}],
  [
    'origin/staging under push.default=upstream',
    'staging',
    ({ git }) => git('config', 'push.default', 'upstream'),
  ],
  ["the user's own earlier branch", 'part-1', ({ git }) => git('branch', 'part-1', 'origin/part-1')],
  ["a colleague's branch, with a commit", 'part-1', ({ commit }) => commit()],
  [
    "a colleague's branch under push.default=current",
    'part-1',
    ({ git }) => git('config', 'push.default', 'current'),
  ],
])('a branch made from %s has its own pull request or none', async (_, parent, arrange) => {
  const clone = await startClone();
  clone.github.pulls['acme/shop'] = [pull(1, { ref: parent, sha: clone.fetched(parent) })];
  clone.git('checkout', '-b', 'feature', `origin/${parent}`);
  arrange(clone);
  expect(await clone.pr()).toBe(null);
  clone.github.pulls['acme/shop'].push(pull(2));
  clone.wait(20);
  expect(await numberOf(clone)).toBe(2);
});

test.each([
  ['pushed with --set-upstream', ({ push }) => push('origin', '-u', 'feature:other')],
  ['pushed without it', ({ push }) => push('origin', 'feature:other')],
  [
    'pushed by a refspec',
    ({ git }) => git('config', 'remote.origin.push', 'refs/heads/feature:refs/heads/other'),
  ],
])('a branch %s under another name keeps its pull request', async (_, arrange) => {
  const clone = await startClone();
  clone.git('checkout', '-b', 'feature');
  clone.commit();
  arrange(clone);
  clone.commit();
  // Someone else has the local name.
  clone.github.pulls['acme/shop'] = [pull(1), pull(2, { ref: 'other' })];
  expect(await numberOf(clone)).toBe(2);
});

test.each([
  ['as it is', () => {}],
  ['after a push', ({ commit, push }) => [commit(), push('origin', 'HEAD:theirs'), commit()]],
  ['under push.default=upstream', ({ commit, git }) => [git('config', 'push.default', 'upstream'), commit()]],
])('a branch checked out under another name keeps its pull request %s', async (_, arrange) => {
  const clone = await startClone();
  clone.github.pulls['acme/shop'] = [pull(1, { ref: 'theirs', sha: clone.fetched('theirs') })];
  clone.git('checkout', '-b', 'review', 'origin/theirs');
  arrange(clone);
  expect(await numberOf(clone)).toBe(1);
});

test('a branch that is also pushed to a shared one keeps its own pull request', async () => {
  const clone = await startClone();
  clone.git('checkout', '-b', 'feature');
  const commit = clone.commit();
  clone.push('origin', '-u', 'feature');
  clone.push('origin', 'feature:preview');
  const sha = clone.fetched('feature', commit);
  clone.github.pulls['acme/shop'] = [pull(1, { ref: 'preview', sha: commit }), pull(2, { sha })];
  expect(await numberOf(clone)).toBe(2);
});

test('a renamed branch keeps its pull request', async () => {
  const clone = await startClone();
  clone.github.pulls['acme/shop'] = [pull(1, { sha: clone.fetched('feature') })];
  clone.git('checkout', 'feature');
  clone.git('branch', '-m', 'better');
  clone.commit();
  expect(await numberOf(clone)).toBe(1);
});

test.each(['patch-1', 'main'])("gh's checkout of a fork's %s has that pull request", async (ref) => {
  const clone = await startClone();
  clone.git('checkout', '-b', `someone/${ref}`);
  for (const key of ['remote', 'pushRemote'])
    clone.git('config', `branch.someone/${ref}.${key}`, urlOf('someone/shop'));
  clone.git('config', `branch.someone/${ref}.merge`, `refs/heads/${ref}`);
  clone.github.pulls['acme/shop'] = [pull(1, { ref }), pull(2, { ref, owner: 'someone' })];
  expect(await numberOf(clone)).toBe(2);
});

test('a number is looked up in the repository that it was fetched from', async () => {
  const clone = await startClone();
  clone.git('remote', 'add', 'upstream', urlOf('first/shop'));
  clone.push('origin', 'HEAD:refs/pull/9/head');
  const rewrite = `url.${clone.box.path('origin.git')}.insteadOf=${urlOf('acme/shop')}`;
  clone.git('-c', rewrite, 'fetch', 'origin', 'pull/9/head:review');
  clone.git('checkout', 'review');
  clone.github.pulls = { 'first/shop': [pull(9, MERGED)], 'acme/shop': [pull(9, { ref: 'theirs' })] };
  expect(await clone.pr()).toMatchObject({ number: 9, state: 'open' });
});

const addFork = (git) => git('remote', 'add', 'fork', urlOf('me/shop'));

test.each([
  ['pushurl', ({ git }) => git('config', 'remote.origin.pushurl', 'git@github.com:me/shop.git')],
  [
    'pushInsteadOf',
    ({ git }) => git('config', 'url.git@github.com:me/.pushInsteadOf', 'https://github.com/acme/'),
  ],
  ['pushRemote', ({ git }) => [addFork(git), git('config', 'branch.feature.pushRemote', 'fork')]],
  ['pushDefault', ({ git }) => [addFork(git), git('config', 'remote.pushDefault', 'fork')]],
  ['a plain push', ({ git, push }) => [addFork(git), push('fork', 'feature')]],
])('a fork that is known by %s has its pull request', async (_, arrange) => {
  const clone = await startClone();
  clone.git('checkout', '-b', 'feature');
  clone.commit();
  arrange(clone);
  clone.github.pulls['acme/shop'] = [pull(1)];
  expect(await clone.pr()).toBe(null);
  clone.github.pulls['acme/shop'].push(pull(2, { owner: 'me' }));
  clone.wait(20);
  expect(await numberOf(clone)).toBe(2);
});

test.each([
  ['a short form', 'gh:acme/shop', ['url.https://github.com/.insteadOf', 'gh:']],
  ['a mirror', urlOf('acme/shop'), ['url.https://mirror.test/github/.insteadOf', 'https://github.com/']],
  ['a push URL that bars pushing', urlOf('acme/shop'), ['remote.origin.pushurl', 'no_push']],
])('a remote with %s is still found', async (_, url, setting) => {
  const clone = await startClone();
  clone.git('checkout', '-b', 'feature');
  clone.git('remote', 'set-url', 'origin', url);
  clone.git('config', ...setting);
  clone.github.pulls['acme/shop'] = [pull(1)];
  expect(await numberOf(clone)).toBe(1);
});

test('an upstream that is gone does not hide the pull request', async () => {
  const clone = await startClone();
  clone.git('checkout', '-b', 'feature');
  clone.git('remote', 'add', 'upstream', urlOf('gone/shop'));
  clone.github.refuse['gone/shop'] = (response) => sendJson(response, {}, 404);
  expect(await clone.pr()).toBe(null);
  clone.github.parent = { full_name: 'heir/shop' };
  clone.github.pulls['heir/shop'] = [pull(4)];
  clone.wait(20);
  expect(await numberOf(clone)).toBe(4);
});

test.each(['acme/store', 'newco/shop'])('a repository that has moved to %s is followed', async (name) => {
  const clone = await startClone();
  clone.git('checkout', '-b', 'feature');
  clone.github.moved['acme/shop'] = name;
  clone.github.pulls[name] = [pull(5, { owner: name.split('/')[0] })];
  expect(await clone.pr()).toMatchObject({ number: 5, checks: 'passing' });
});

test('an open pull request on a later page wins over closed ones', async () => {
  const clone = await startClone();
  clone.git('checkout', '-b', 'feature');
  const sha = clone.commit();
  clone.github.pageSize = 2;
  clone.github.pulls['acme/shop'] = [
    ...[9, 8, 7, 6].map((number) => pull(number, { sha, ...MERGED })),
    pull(5),
  ];
  expect(await numberOf(clone)).toBe(5);
});

test.each([true, false])('one merged after "Update branch" shows, when fetched is %s', async (isFetched) => {
  const clone = await startClone();
  clone.git('checkout', '-b', 'feature');
  const commit = clone.commit();
  const sha = isFetched ? clone.fetched('feature', commit) : 'f'.repeat(40);
  clone.github.pulls['acme/shop'] = [pull(3, { sha, ...MERGED })];
  if (!isFetched) clone.github.pullsWith[commit] = [{ number: 3 }];
  expect(await clone.pr()).toMatchObject({ number: 3, state: 'merged' });
});

test.each(['before it', 'at its merge', 'with new work'])(
  "a name used again %s does not get the old branch's pull request",
  async (when) => {
    const clone = await startClone();
    const sha = when === 'at its merge' ? 'f'.repeat(40) : clone.fetched('old');
    const merge = when === 'at its merge' ? clone.commit() : 'e'.repeat(40);
    clone.git('checkout', '-b', 'feature');
    if (when === 'with new work') clone.commit();
    clone.github.pulls['acme/shop'] = [pull(3, { sha, merge_commit_sha: merge, ...MERGED })];
    clone.github.pullsWith[merge] = [{ number: 3 }];
    expect(await clone.pr()).toBe(null);
  },
);
