// Conversations that must go nowhere: excluded ones, other agents', and all when the settings are in doubt.
import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startModel, summaryOf } from '../support/model.js';
import { ScriptedAgent } from '../support/scripted-agent.js';
import { gate } from '../support/server.js';
import { sandbox, world } from '../support/world.js';

const OFF = '[summary]\nenabled = false';

async function start({ env, ...options } = {}) {
  const model = await startModel();
  const w = await world({ env: { ...model.env, ...env }, ...options });
  const pane = w.window('api');
  w.tmux('select-window', '-t', 'api');
  const expectPrivate = async (agent) => {
    await agent.finish('A private matter', 'A private reply');
    await w.shows('api', '✅');
    expect(w.screen.bar()).not.toMatch(/A private/);
    expect(model.requests).toEqual([]);
  };
  return { w, model, pane, expectPrivate };
}

test.each([
  ['config.toml', '.config/paneline', 'config.toml'],
  ['its folder', '.config', 'paneline'],
])('when %s is a link that leads nowhere, summaries are off, with a message', async (_, folder, name) => {
  const { w, pane, expectPrivate } = await start();
  mkdirSync(w.path(folder), { recursive: true });
  symlinkSync('/unmounted/dotfiles', w.path(`${folder}/${name}`));
  await expect.poll(w.screen.screen).toContain('leads nowhere');
  await expectPrivate(await w.agent('api', { pane }));
  expect(await w.paneline('doctor')).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('leads nowhere'),
  });
});

test.each([
  ['a folder', 'mkdir config.toml', 'not a regular file'],
  ['a pipe', 'mkfifo config.toml', 'not a regular file'],
  ['a link to itself', 'ln -s config.toml config.toml', 'ELOOP'],
  ['huge', 'head -c 2000000 /dev/zero >config.toml', 'larger than 1 MB'],
])('a config.toml that is %s is refused by name', async (_, command, reason) => {
  const box = sandbox();
  await box.run('sh', ['-c', `mkdir -p .config/paneline && cd .config/paneline && ${command}`]);
  expect((await box.paneline('status')).stderr).toContain(reason);
});

test("an opt-out under the agent's XDG_CONFIG_HOME holds, though the server has other settings", async () => {
  const { w, pane, expectPrivate } = await start({ settings: '[summary]\nenabled = true' });
  w.write('xdg/paneline/config.toml', OFF);
  await expectPrivate(await w.agent('api', { pane, env: { XDG_CONFIG_HOME: w.path('xdg') } }));
  await expect.poll(async () => (await w.paneline('doctor')).stdout).toContain('Summaries are off');
});

test("an opt-out under the server's XDG_CONFIG_HOME holds for an agent that lacks the variable", async () => {
  const prepare = (box) => {
    box.env.XDG_CONFIG_HOME = box.path('xdg');
    box.write('xdg/paneline/config.toml', OFF);
  };
  const { w, pane, expectPrivate } = await start({ prepare });
  await expectPrivate(await w.agent('api', { pane, env: { XDG_CONFIG_HOME: '' } }));
});

test("a server that starts without the shell's XDG_CONFIG_HOME has its settings from the start", async () => {
  const box = sandbox();
  box.write('xdg/paneline/config.toml', '[keys]\nnext = ["y"]');
  await box.run('paneline', ['setup', '--yes'], { env: { XDG_CONFIG_HOME: box.path('xdg') } });
  box.startTmux();
  await expect.poll(() => box.tmux('list-keys')).toMatch(/prefix +y .*launch next/);
});

test.each(['~/shop', '~/shop/part', '~/Shop'])(
  'exclude = [%j] covers a worktree elsewhere, also once that is deleted',
  async (folder) => {
    const { w, pane, expectPrivate } = await start({ settings: `[summary]\nexclude = ["${folder}"]` });
    w.repository('shop').git('worktree', 'add', w.path('trees/one'));
    mkdirSync(w.path('trees/one/part'));
    const agent = await w.agent('api', { pane, cwd: w.path('trees/one/part') });
    await expectPrivate(agent);
    rmSync(w.path('trees'), { recursive: true });
    agent.cwd = w.home;
    await expectPrivate(agent);
  },
);

test.runIf(process.platform === 'linux')(
  'where the disk tells ~/Shop from ~/shop, so does exclude',
  async () => {
    const { w, pane } = await start({ settings: '[summary]\nexclude = ["~/Shop"]' });
    w.repository('Shop');
    await (await w.agent('api', { pane, cwd: w.repository('shop').cwd })).finish();
    await w.barHas('Repair the login flow');
  },
);

// It runs each command in the file that it is given, with the payload on stdin.
const OTHER_AGENT = `const { commands, payload, env } = require(process.argv[2]);
for (const command of commands)
  require('node:child_process').execSync(command, { input: payload, env: { ...process.env, ...env } });
console.log('hooks', 'ran');
setInterval(() => {}, 1000);`;

test.each([
  ["setup's hooks", (command) => command, false],
  ['hooks wired by hand', () => 'paneline hook claude', false],
  ["setup's hooks, with an inherited CLAUDE_PID", (command) => command, true],
  ['them from a shell that is soon gone', (command) => `(${command}); true`, true],
])('another agent that runs %s is not Claude Code', async (_, adapt, inherits) => {
  const { w, model, pane } = await start();
  const claude = await w.agent('web');
  const other = new ScriptedAgent(w, pane, w.home);
  const job = w.write('job.json', {
    commands: other.settings.hooks.Stop[0].hooks.map(({ command }) => adapt(command)),
    payload: other.payload({
      hook_event_name: 'Stop',
      last_assistant_message: 'Mine',
      transcript_path: 'events.jsonl',
    }),
    env: inherits ? { CLAUDE_PID: `${claude.pid}` } : {},
  });
  w.type(pane, `node ${w.write('unknown-agent', OTHER_AGENT)} ${job}`);
  await expect.poll(() => w.capture(pane), { timeout: 20_000 }).toContain('hooks ran');
  await claude.context(5);
  await expect.poll(w.status).toMatchObject([{ pane: claude.pane, state: 'idle', contextPercent: 5 }]);
  expect(model.requests).toEqual([]);
});

test('uninstall while a call is under way leaves nothing', async () => {
  const { w, model, pane } = await start();
  const before = gate();
  model.summarize = () => ({ ...summaryOf(), before });
  const agent = await w.agent('api', { pane });
  await agent.stop();
  await expect.poll(() => model.summaries).toHaveLength(1);
  await w.paneline('uninstall', '--yes');
  before.open();
  await agent.settled;
  expect([w.live, '.local/state/paneline', '.local/share/paneline'].filter(w.exists)).toEqual([]);
});

test('a relative XDG_CONFIG_HOME counts as none, so the usual opt-out holds', async () => {
  const { w, pane, expectPrivate } = await start({ env: { XDG_CONFIG_HOME: '~/.config' }, settings: OFF });
  await expectPrivate(await w.agent('api', { pane }));
});

test('saved summaries move along when setup finds another XDG_STATE_HOME', async () => {
  const box = sandbox();
  await box.paneline('setup', '--yes');
  box.write('.local/state/paneline/summaries/one.json', 'saved');
  await box.run('paneline', ['setup', '--yes'], { env: { XDG_STATE_HOME: box.path('state') } });
  expect([box.exists('.local/state/paneline'), box.read('state/paneline/summaries/one.json')]).toEqual([
    false,
    'saved',
  ]);
});

test('a folder that a link makes an excluded one in the middle of a turn is hidden from then on', async () => {
  const { w, pane } = await start({ settings: '[summary]\nbackend = "none"\nexclude = ["~/secret"]' });
  const agent = await w.agent('api', { pane, cwd: w.repository('shop').cwd });
  await agent.prompt('A private matter');
  await w.barHas('A private matter');
  symlinkSync(agent.cwd, w.path('secret'));
  await agent.stop('A private reply');
  await w.shows('api', '✅');
  // The counts are drawn last, so the whole bar is new by then.
  await w.barHas('✅1');
  expect(w.screen.bar()).not.toContain('A private');
  await expect.poll(() => w.statusOf(pane)).toMatchObject({ state: 'done', goal: null, progress: null });
});
