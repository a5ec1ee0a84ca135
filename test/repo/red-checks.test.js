import { readdirSync, renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { pull, startGitHub } from '../support/github.js';
import { until } from '../support/sandbox.js';
import { world } from '../support/world.js';

const SETTINGS = '[summary]\nbackend = "none"\n[alerts]\nvia = ["command"]\ncommand = "cat >>~/alerts"\n';
const PENDING = [{ id: 1, name: 'unit tests', status: 'in_progress' }];
const FAILED = [{ id: 1, name: 'unit tests', status: 'completed', conclusion: 'failure' }];

/** An agent that has finished a turn. Only agents have the token, and not the tmux server. */
async function start(runs = PENDING) {
  const github = Object.assign(await startGitHub(), { pulls: { 'acme/shop': [pull(482)] }, runs });
  const settings = `${SETTINGS}[github.hosts]\n"github.com" = "${github.url}"\n`;
  const w = await world({ settings });
  const repo = w.repository('shop', 'feature', 'https://github.com/acme/shop.git');
  async function open(name) {
    const agent = await w.agent(name, { cwd: repo.cwd, env: { GH_TOKEN: 'agent-token' } });
    await agent.finish();
    await w.shows(name, '✅');
    return agent;
  }
  const agent = await open('api');
  const watchers = () => w.processes(/refresh-repo watch/);
  const watcherCount = () => expect.poll(() => watchers().length, { timeout: 30_000 });

  /** Makes the saved answer old and every poll due, in place of waiting. */
  function skipAhead() {
    const rewrite = (folder, pattern) => {
      for (const name of readdirSync(w.path(folder)).filter((each) => pattern.test(each))) {
        const file = `${folder}/${name}`;
        const text = w.read(file).replace(/"(askedAt|freshUntil|dueAt)":\d+/g, '"$1":1');
        renameSync(w.write(`${file}~`, text), w.path(file));
      }
    };
    rewrite('.local/state/paneline/github', /\.json$/);
    rewrite(`${w.live}/watches`, /^%/);
  }
  return { w, github, repo, settings, agent, open, watchers, watcherCount, skipAhead };
}

test('a check that fails while its agents rest shows, alerts and counts for next, until seen', async () => {
  const { w, github, agent, open, watcherCount } = await start();
  await open('web');
  await watcherCount().toBe(1);
  github.runs = FAILED;
  await expect.poll(() => w.screen.badge('api'), { timeout: 60_000 }).toBe('❌');
  await w.shows('web', '❌');
  await w.barHas('unit tests failed');
  await expect.poll(() => w.read('alerts')).toMatch(/"state":"error".*unit tests failed/);
  await watcherCount().toBe(0);

  await w.paneline('next');
  await expect.poll(() => w.format('main:', '#{pane_id}')).toBe(agent.pane);
  await w.barHas('#482 ✗');
  w.tmux('select-window', '-t', 'home');
  await w.shows('api', '');
  expect(w.screen.badge('web')).toBe('❌');
  expect(w.read(`${w.live}/faults.jsonl`)).toBe('');
});

test("polling outlasts the service, keeps the agent's token, and follows a re-run", async () => {
  const { w, github, repo, agent, skipAhead, watcherCount } = await start();
  const dueAt = () => JSON.parse(w.read(`${w.live}/watches/${agent.pane}`)).dueAt;
  const nextPollIsSet = () => expect.poll(dueAt).toBeGreaterThan(Date.now());
  const [service] = w.services();
  process.kill(service, 'SIGKILL');
  await until(() => w.services().some((pid) => pid !== service));
  Object.assign(github, { runs: FAILED, statuses: [{ context: 'deploy', state: 'pending' }] });
  skipAhead();
  await w.shows('api', '❌');
  expect(github.requests.at(-1).headers.authorization).toBe('token agent-token');

  await nextPollIsSet();
  github.runs = PENDING;
  skipAhead();
  await w.shows('api', '✅');
  await nextPollIsSet();
  Object.assign(github, { runs: FAILED, statuses: [] });
  skipAhead();
  await w.shows('api', '❌');
  await watcherCount().toBe(0);

  // The same check fails on the next commit, before any lookup has seen it pending.
  repo.git('commit', '--allow-empty', '-m', 'Fix');
  github.pulls['acme/shop'] = [pull(482, { sha: 'def' })];
  await agent.prompt();
  await w.shows('api', '🔄');
  await agent.stop();
  await w.shows('api', '❌');
});

test('checks that had failed before the agent started are no news, and start no process', async () => {
  const { w, agent, watchers } = await start(FAILED);
  await expect
    .poll(() => w.statusOf(agent.pane))
    .toMatchObject({ state: 'done', pr: { failedCheck: 'unit tests' } });
  expect(watchers()).toEqual([]);
});

test('the push of an agent that has no hooks is followed too', async () => {
  const { w, github, repo } = await start([{ ...FAILED[0], conclusion: 'success' }]);
  const pane = w.window('bot', { cwd: repo.cwd });
  w.type(pane, `sh -c 'paneline signal working; read line; paneline signal done; exec sleep 9999'`);
  await expect.poll(() => w.statusOf(pane)).toMatchObject({ state: 'working', pr: { checks: 'passing' } });
  repo.git('commit', '--allow-empty', '-m', 'More');
  github.runs = FAILED;
  w.type(pane, '');
  await expect.poll(() => w.screen.badge('bot'), { timeout: 60_000 }).toBe('❌');
});

test('a watcher that is killed is replaced', async () => {
  const { w, github, watchers, watcherCount, skipAhead } = await start();
  await watcherCount().toBe(1);
  process.kill(watchers()[0], 'SIGKILL');
  github.runs = FAILED;
  skipAhead();
  await expect.poll(() => w.screen.badge('api'), { timeout: 60_000 }).toBe('❌');
});

test.each([
  ['GitHub is turned off', ({ w, settings }) => w.configure(`${settings}[github]\nenabled = false`)],
  ['paneline is uninstalled', ({ w }) => w.paneline('uninstall', '--yes')],
  ['the agent ends', ({ agent }) => process.kill(agent.pid)],
  ['the tmux server ends', ({ w }) => w.tmux('kill-server')],
])('the watcher ends when %s', async (_, act) => {
  const scene = await start();
  await scene.watcherCount().toBe(1);
  await act(scene);
  await scene.watcherCount().toBe(0);
});
