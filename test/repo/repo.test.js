import { execFileSync } from 'node:child_process';
import { rmSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readCheckout } from '../../src/repo/branch.ts';
import { pull, startGitHub } from '../support/github.js';
import { which } from '../support/sandbox.js';
import { sendJson } from '../support/server.js';
import { world } from '../support/world.js';
import { startClone } from './clone.js';

const gitVersion = execFileSync('git', ['--version'], { encoding: 'utf8' }).match(/\d+\.\d+/)[0];
const hasReftable = gitVersion.localeCompare('2.45', 'en', { numeric: true }) >= 0;

async function start({
  remote = 'git@github.com:acme/shop.git',
  branch = 'feature',
  env = { GH_TOKEN: 'public-token' },
  settings = '',
} = {}) {
  const github = await startGitHub();
  const hosts = `[github.hosts]\n"github.com" = "${github.url}"\n"git.corp.test" = "${github.url}/api/v3"`;
  const w = await world({ env, settings: `[summary]\nbackend = "none"\n${settings}\n${hosts}` });
  const repo = w.repository('shop', branch, remote);
  const open = async (name = 'api', cwd = repo.cwd) => {
    const agent = await w.agent(name, { cwd });
    w.tmux('select-window', '-t', name);
    await agent.settled;
    return agent;
  };
  // A new commit makes the cached answer stale.
  const commitAndFinish = async (agent) => {
    repo.git('commit', '--allow-empty', '-m', 'More');
    await agent.finish();
  };
  const prOf = async (agent) => {
    await agent.context(5);
    await w.barHas('5% ctx');
    return (await w.statusOf(agent.pane)).pr;
  };
  return { w, github, repo, open, commitAndFinish, prOf };
}

test("the branch follows the agent's directory and its HEAD, and the index is never touched", async () => {
  const { w, repo, open } = await start({ remote: null });
  const index = statSync(`${repo.cwd}/.git/index`).mtimeMs;
  const agent = await open();
  await w.barHas('feature');
  expect(statSync(`${repo.cwd}/.git/index`).mtimeMs).toBe(index);

  repo.git('checkout', '--detach');
  await w.barHas(repo.git('rev-parse', '--short', 'HEAD'));

  repo.git('worktree', 'add', '-b', 'tree#1', '../tree');
  repo.git('init', '-b', 'unborn', '../fresh');
  for (const [folder, branch] of [
    ['tree', 'tree#1'],
    ['fresh', 'unborn'],
  ]) {
    agent.cwd = w.path(folder);
    await agent.prompt();
    await w.barHas(branch);
  }
  rmSync(w.path('fresh'), { recursive: true });
  await agent.stop();
  await w.barLacks('unborn');
});

test.skipIf(!hasReftable)('a reftable repository is followed, in each worktree by itself', async () => {
  const { w, repo, open } = await start({ remote: null });
  const git = (folder, ...args) => repo.git('-C', w.path(folder), ...args);
  git('.', 'init', '--ref-format=reftable', '-b', 'first', 'tables');
  git('tables', 'commit', '--allow-empty', '-m', 'Start');
  git('tables', 'worktree', 'add', '-b', 'linked', '../tree');
  w.script('git', `pwd >>'${w.path('calls')}'; exec '${which('git')}' "$@"`);
  for (const folder of ['tables', 'tree']) {
    await open(folder, w.path(folder));
    await w.barHas(git(folder, 'branch', '--show-current'));
    git(folder, 'switch', '-c', `new-in-${folder}`);
    await w.barHas(`new-in-${folder}`);
  }

  // The service looks at every pane in each round, so a switch in a third one shows that rounds have passed.
  await open('other');
  await w.barHas('feature');
  const callsIn = () =>
    w
      .read('calls')
      .split('\n')
      .filter((line) => /\/(tables|tree)$/.test(line)).length;
  const before = callsIn();
  for (const name of ['round-1', 'round-2', 'round-3']) {
    repo.git('switch', '-c', name);
    await w.barHas(name);
  }
  expect(before).toBeGreaterThan(0);
  expect(callsIn()).toBe(before);
});

test.skipIf(!hasReftable)(
  'with reftable, two folders have one head file only within a worktree',
  async () => {
    const { box, git } = await startClone();
    git('init', '--ref-format=reftable', '../tables');
    git('-C', '../tables', 'commit', '--allow-empty', '-m', 'Start');
    git('-C', '../tables', 'worktree', 'add', '../tree');
    box.write('tables/src/file', '');
    const headFile = async (folder) => (await readCheckout(box.path(folder))).headFile;
    expect(await headFile('tables/src')).toBe(await headFile('tables'));
    expect(await headFile('tree')).not.toBe(await headFile('tables'));
  },
);

test('the branch and its pull request stay through a rebase, and a tag of its name changes nothing', async () => {
  const { w, github, repo, open } = await start();
  github.pulls['acme/shop'] = [pull(482)];
  repo.git('tag', 'feature');
  repo.git('commit', '--allow-empty', '-m', 'More');
  repo.git('-c', 'sequence.editor=echo break >', 'rebase', '--interactive', 'HEAD~');
  expect(repo.git('branch', '--show-current')).toBe('');
  await open();
  await w.barHas(/ feature #482 ✓/);
});

test('the pull request and its checks show, from one cache and with ETags', async () => {
  const { w, github, open, commitAndFinish } = await start();
  github.pulls['acme/shop'] = [pull(482)];
  const agent = await open();
  await w.barHas('feature #482 ✓');
  expect((await w.statusOf(agent.pane)).pr).toEqual({
    number: 482,
    state: 'open',
    checks: 'passing',
    url: 'https://github.com/acme/shop/pull/482',
  });
  await open('web');
  await w.barHas('#482 ✓');
  expect(github.requests.map(({ headers }) => headers.authorization)).toEqual(
    Array(5).fill('token public-token'),
  );

  github.runs = [{ status: 'in_progress' }, { status: 'completed', conclusion: 'failure' }];
  w.tmux('select-window', '-t', 'api');
  await commitAndFinish(agent);
  await w.barHas('#482 ✗');
  expect(github.requests.slice(5).every(({ headers }) => headers['if-none-match'])).toBe(true);
});

test.each([
  ['an upstream remote', (repo) => repo.git('remote', 'add', 'upstream', 'https://github.com/acme/shop')],
  [
    "the fork's parent",
    (_, github) => Object.assign(github, { parent: { name: 'shop', owner: { login: 'acme' } } }),
  ],
])("a fork's pull request is found through %s", async (_, arrange) => {
  const { w, github, repo, open } = await start({ remote: 'https://github.com/me/shop.git' });
  github.pulls['acme/shop'] = [pull(1, { owner: 'other' }), pull(7, { owner: 'me', draft: true })];
  arrange(repo, github);
  await open();
  await w.barHas('#7 draft ✓');
});

test('a pull request checked out by number is found by it', async () => {
  const { w, github, repo, open } = await start();
  github.pulls['acme/shop'] = [pull(9, { owner: 'someone', ref: 'theirs' })];
  repo.git('config', 'branch.feature.remote', 'origin');
  repo.git('config', 'branch.feature.merge', 'refs/pull/9/head');
  await open();
  await w.barHas('#9 ✓');
});

test.each([
  ['feature', true, { state: 'merged' }],
  ['feature', false, null],
  ['main', true, null],
])('a merged pull request on %s, same commit %s, gives %j', async (branch, sameCommit, expected) => {
  const { github, repo, open, prOf } = await start({ branch });
  const sha = sameCommit ? repo.git('rev-parse', 'HEAD') : 'other';
  github.pulls['acme/shop'] = [pull(3, { ref: branch, sha, state: 'closed', merged_at: '2026-01-01' })];
  expect(await prOf(await open())).toEqual(expected && expect.objectContaining(expected));
});

test("an Enterprise host gets its own token, and never github.com's", async () => {
  const { w, github, open } = await start({ remote: 'https://git.corp.test/acme/shop' });
  w.script('gh', 'test "$4" = git.corp.test && echo "corp-token$GH_TOKEN"');
  github.pulls['acme/shop'] = [pull(12)];
  await open();
  await w.barHas('#12');
  expect(github.requests[0]).toMatchObject({
    url: expect.stringMatching(/^\/api\/v3\//),
    headers: { authorization: 'token corp-token' },
  });
});

test.each([
  ['a remote that is not GitHub', { remote: 'https://gitlab.test/acme/shop' }],
  ['a local remote', { remote: '/srv/git/shop' }],
  ['GitHub turned off', { settings: '[github]\nenabled = false' }],
])('%s causes no request', async (_, options) => {
  const { w, github, open } = await start(options);
  await open();
  await w.barHas('feature');
  expect(github.requests).toEqual([]);
});

test.each([
  [
    'a spent rate limit',
    (response) =>
      sendJson(response, {}, 403, {
        'x-ratelimit-remaining': '0',
        'x-ratelimit-reset': Math.round(Date.now() / 1000) + 600,
      }),
  ],
  ['401', (response) => sendJson(response, {}, 401)],
  ['429', (response) => sendJson(response, {}, 429, { 'retry-after': '90' })],
  ['500', (response) => sendJson(response, {}, 500)],
  ['nonsense', (response) => response.end('<html>')],
  ['a dropped connection', (response) => response.destroy()],
  ['a hang', () => {}],
])('after %s the last value stays, and requests pause', async (_, fail) => {
  const { github, open, commitAndFinish, prOf } = await start();
  github.pulls['acme/shop'] = [pull(482)];
  const agent = await open();
  github.fail = fail;
  await commitAndFinish(agent);
  expect(github.requests).toHaveLength(6);
  expect(await prOf(agent)).toMatchObject({ number: 482, checks: 'passing' });
});

test('a limit on requests without a token does not hold back one with a token', async () => {
  const { w, github, open } = await start({ env: {} });
  github.fail = (response) => sendJson(response, {}, 429, { 'retry-after': '3000' });
  const agent = await open();
  Object.assign(github, { fail: undefined, pulls: { 'acme/shop': [pull(482)] } });
  agent.env.GH_TOKEN = 'public-token';
  await agent.finish();
  await w.barHas('#482 ✓');
});
