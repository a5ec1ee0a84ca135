// Conversations outlast their tmux server, and come back as they were started.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isAlive, until } from '../support/sandbox.js';
import { world } from '../support/world.js';

const RECENT = '.local/state/paneline/recent';
const NO_MODEL = '[summary]\nbackend = "none"\n';
const LOGIN = 'Fix the login bug in the session store';
const CARTS = 'Add saved carts to the checkout page';
const DOCS = 'Rewrite the install guide for new users';

/** The agent's command notes how it was started, and stays. */
async function start(options) {
  const w = await world({ settings: NO_MODEL, ...options });
  w.script(
    'claude',
    'printf "%s|" "$PWD" "$(printenv CLAUDE_CONFIG_DIR)" "$@" >>"$HOME/starts"; echo >>"$HOME/starts"; echo resumed; exec sleep 9999',
  );
  w.starts = () => w.read('starts').split('\n').filter(Boolean).sort();
  w.recent = async () => JSON.parse((await w.paneline('recent', '--json')).stdout);
  w.goals = async () => (await w.recent()).map(({ goal }) => goal).sort();
  w.inside = (...args) => w.run('paneline', args, { env: w.paneEnv(w.format('main:0', '#{pane_id}')) });
  return w;
}

async function converse(w, name, prompt, { id, ...options } = {}) {
  const agent = await w.agent(name, options);
  if (id) agent.newSession(id);
  await agent.finish(prompt);
  await expect.poll(w.goals).toContain(prompt);
  return agent;
}

const storedFiles = (w) =>
  (w.exists(RECENT) ? readdirSync(w.path(RECENT), { recursive: true }) : [])
    .filter((name) => name.endsWith('.json'))
    .map((name) => join(w.path(RECENT), name));
const storedText = (w) =>
  storedFiles(w)
    .map((file) => readFileSync(file, 'utf8'))
    .join();
const rosterSize = (w) =>
  JSON.parse(w.read(storedFiles(w).find((file) => file.includes('rosters')))).keys.length;
const startOf = (agent, folder = '') => `${agent.cwd}|${folder}|--resume|${agent.session}|`;

async function endServer(w, end = () => w.tmux('kill-server')) {
  const pids = [w.format('main:0', '#{pid}'), ...w.services()];
  end(pids);
  await until(() => !pids.some(isAlive));
}

async function reboot(w, end) {
  await endServer(w, end);
  w.startTmux();
  w.screen = await w.attach();
}

test('recent lists a conversation by goal, folder, branch and age, masked and private', async () => {
  const w = await start();
  const { cwd } = w.repository('shop', 'login-fix');
  await w.agent('unprompted');
  const agent = await w.agent('api', { cwd });
  await agent.finish(`${LOGIN} with API_KEY=hunter2hunter2`);
  await expect
    .poll(w.recent)
    .toMatchObject([{ id: agent.session, agent: 'claude', cwd, branch: 'login-fix', open: true }]);
  expect((await w.paneline('recent')).stdout).toMatch(
    new RegExp(`^${agent.session.slice(0, 8)}  \\d+s  claude  ~/shop  login-fix  \\(open\\)\n    ${LOGIN}`),
  );
  expect(storedText(w)).not.toContain('hunter2');
  for (const path of [w.path(RECENT), ...storedFiles(w)]) expect(statSync(path).mode & 0o077).toBe(0);
});

test('after kill-server, --all opens what was live, once, and nothing opens by itself', async () => {
  const w = await start();
  const login = await converse(w, 'login', LOGIN, { cwd: w.repository('shop').cwd });
  const cleared = await converse(w, 'carts', DOCS);
  const first = { ...cleared };
  await cleared.hook('SessionEnd', { reason: 'clear' });
  cleared.newSession();
  await cleared.hook('SessionStart', { source: 'clear' });
  await cleared.finish(CARTS);
  const quit = await converse(w, 'quit', 'Remove the old billing export job');
  process.kill(quit.pid);
  await expect.poll(() => rosterSize(w)).toBe(2);
  await reboot(w);
  expect(w.starts()).toEqual([]);

  await Promise.all([w.inside('resume', '--all'), w.inside('resume', '--all')]);
  await expect.poll(w.starts).toEqual([startOf(login), startOf(cleared)].sort());
  expect((await w.inside('resume', '--all')).stdout).toContain(`Already open in main:`);
  expect(w.tmux('list-windows', '-t', 'main').split('\n')).toHaveLength(3);

  expect((await w.inside('resume', first.session.slice(0, 6))).stdout).toBe(`Opened in main:3: ${DOCS}`);
  await expect.poll(w.screen.screen).toContain('resumed');
  expect(w.starts()).toContain(startOf(first));
});

test('everything killed at once, and then resumed from outside tmux', async () => {
  const w = await start();
  const agent = await converse(w, 'login', LOGIN);
  await endServer(w, (pids) => {
    for (const pid of [...w.processes(/sh\/serve/), agent.pid, ...pids.toReversed()])
      process.kill(Number(pid), 'SIGKILL');
  });
  const socket = join(w.socket, '../default');
  try {
    expect((await w.paneline('recent')).stdout).toContain('(was live)');
    expect((await w.paneline('resume', '--all')).stdout).toBe(
      `Opened in 0:0: ${LOGIN}\nTo get there, run: tmux attach`,
    );
    await expect.poll(w.starts).toEqual([startOf(agent)]);
  } finally {
    await w.run('tmux', ['-S', socket, 'kill-server']);
  }
});

test('agents that die just before their server were live, also after a server with no conversation', async () => {
  const w = await start();
  const agents = [await converse(w, 'login', LOGIN), await converse(w, 'carts', CARTS)];
  await Promise.all(agents.map((agent) => agent.hook('SessionEnd', { reason: 'other' })));
  for (const { pid } of agents) process.kill(pid);
  for (const name of ['login', 'carts']) await w.shows(name, '');
  await expect.poll(() => rosterSize(w)).toBe(2);
  await reboot(w);
  await w.agent('unprompted');
  await reboot(w);
  await w.inside('resume', '--all');
  await expect.poll(w.starts).toEqual(agents.map((agent) => startOf(agent)).sort());
});

test('another server that still runs keeps its conversations', async () => {
  const w = await start();
  const agent = await converse(w, 'login', LOGIN);
  const socket = join(w.socket, '../other');
  w.tmuxOn(socket, ['new-session', '-d', 'sh']);
  try {
    const env = { TMUX: `${socket},${w.tmuxOn(socket, ['display-message', '-p', '#{pid}'])},0` };
    expect((await w.run('paneline', ['resume', '--all'], { env })).stdout).toContain('No conversation');
    expect((await w.run('paneline', ['resume', agent.session], { env })).stdout).toContain(
      'Already open in main:1',
    );
  } finally {
    w.tmuxOn(socket, ['kill-server']);
  }
});

test("a second account's folder comes back, and the server's own is not inherited", async () => {
  const w = await start();
  const usual = await converse(w, 'login', LOGIN);
  const pane = w.window('work');
  w.type(pane, 'export CLAUDE_CONFIG_DIR=~/work');
  const work = await converse(w, 'work', CARTS, { pane });
  await reboot(w);
  w.tmux('set-environment', '-g', 'CLAUDE_CONFIG_DIR', '/elsewhere');
  await w.inside('resume', '--all');
  await expect.poll(w.starts).toEqual([startOf(usual), startOf(work, w.path('work'))].sort());
});

test('syntax in an id or a folder is only text, and an id that looks like a flag is not kept', async () => {
  const w = await start();
  const cwd = w.path("it's #{pid} $(touch made) #[x];");
  mkdirSync(cwd);
  const flag = await w.agent('flag');
  flag.newSession('--dangerously-skip-permissions');
  await flag.finish(CARTS);
  const odd = await converse(w, 'odd', LOGIN, {
    cwd,
    pane: w.window('odd'),
    id: "a' #{pid} $(touch made) ; kill-server;",
  });
  await reboot(w);
  await w.inside('resume', '--all');
  await expect.poll(w.starts).toEqual([startOf(odd)]);
  expect(await w.goals()).toEqual([LOGIN]);
});

test('a folder that is gone, a damaged file and a wrong id each fail alone', async () => {
  const w = await start();
  const { cwd } = w.repository('gone');
  await converse(w, 'gone', CARTS, { cwd, id: 'abc-1' });
  const agent = await converse(w, 'login', LOGIN, { id: 'abc-2' });
  await converse(w, 'docs', DOCS);
  await reboot(w);
  rmSync(cwd, { recursive: true });
  writeFileSync(
    storedFiles(w).find((file) => w.read(file).includes(DOCS)),
    '{"version":1,"conv',
  );
  expect(await w.inside('resume', '--all')).toMatchObject({
    exitCode: 1,
    stderr: `paneline: cannot resume "${CARTS}": its folder, ~/gone, is gone`,
  });
  await expect.poll(w.starts).toEqual([startOf(agent)]);
  expect((await w.inside('resume', 'abc')).stderr).toContain('2 ids start with "abc"');
  expect((await w.inside('resume', 'xyz')).stderr).toContain('no past conversation');
  for (const args of [[], ['abc-2', '--all']]) expect((await w.inside('resume', ...args)).exitCode).toBe(2);
});

test('a window whose agent cannot start says so, and does not count as open', async () => {
  const w = await start();
  const agent = await converse(w, 'login', LOGIN);
  await reboot(w);
  w.script('claude', 'echo No such conversation; exit 3');
  await w.inside('resume', agent.session);
  await expect.poll(w.screen.screen).toMatch(/No such conversation[\s\S]*exit status 3\. Press Enter/);
  expect(await w.recent()).toMatchObject([{ open: false }]);
  w.screen.keys('Enter');
  await expect.poll(w.screen.bar).toMatch(/0:home\*/);
});

test('the opt-outs hold, also when set afterwards, and a slip in the settings deletes nothing', async () => {
  const w = await start({ settings: `${NO_MODEL}exclude = ["~/clients"]` });
  const secret = await w.agent('secret', { cwd: w.repository('clients/acme').cwd });
  await secret.finish(DOCS);
  await converse(w, 'carts', CARTS, { cwd: w.repository('shop').cwd });
  await converse(w, 'login', LOGIN);
  const moving = await converse(w, 'moving', 'Remove the old billing export job');
  moving.cwd = secret.cwd;
  await moving.finish('go on');
  await expect.poll(() => storedText(w)).not.toContain('billing');
  expect(storedText(w)).not.toMatch(/acme|install guide/);

  w.configure('[summary]\nenabld = true');
  await w.barHas('there is no setting');
  expect((await w.paneline('recent')).exitCode).toBe(1);
  w.configure(`${NO_MODEL}exclude = ["~/clients", "~/shop"]`);
  await expect.poll(() => storedText(w)).not.toContain(CARTS);
  expect(await w.goals()).toEqual([LOGIN]);

  await endServer(w);
  w.configure('[summary]\nenabled = false');
  expect(await w.goals()).toEqual([]);
  expect(w.exists(RECENT)).toBe(false);
});

test('steps write nothing, old conversations expire, and uninstall deletes the rest', async () => {
  const w = await start();
  const agent = await w.agent('login');
  await agent.prompt(LOGIN);
  await agent.settled;
  await expect.poll(w.goals).toEqual([LOGIN]);
  const step = async (description) => {
    agent.calls('Bash', { command: 'make', description });
    await agent.toolsRan('make');
    await expect.poll(() => w.statusOf(agent.pane)).toMatchObject({ progress: description });
  };
  const stamps = () => storedFiles(w).map((file) => statSync(file).mtimeMs);
  await step('Build it');
  const before = stamps();
  await step('Test it');
  expect(stamps()).toEqual(before);

  const file = storedFiles(w).find((each) => each.includes('conversations'));
  cpSync(file, w.path('copy'));
  w.write(file, w.read(file).replace(/"activeAt":\d+/, `"activeAt":${Date.now() - 31 * 86_400_000}`));
  expect(await w.goals()).toEqual([]);
  expect(w.exists(file)).toBe(false);
  cpSync(w.path('copy'), file);
  await w.paneline('uninstall', '--yes');
  expect(w.exists('.local/state/paneline')).toBe(false);
});
