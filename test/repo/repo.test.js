import { rmSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { pull, startGitHub } from '../support/github.js';
import { sendJson } from '../support/server.js';
import { world } from '../support/world.js';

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
    Array(3).fill('token public-token'),
  );

  github.runs = [{ status: 'in_progress' }, { status: 'completed', conclusion: 'failure' }];
  w.tmux('select-window', '-t', 'api');
  await commitAndFinish(agent);
  await w.barHas('#482 ✗');
  expect(github.requests.slice(3).every(({ headers }) => headers['if-none-match'])).toBe(true);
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
  expect(github.requests).toHaveLength(4);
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
