import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { shortName } from '../../src/text/short-name.ts';
import { world } from '../support/world.js';

const NO_MODEL = '[summary]\nbackend = "none"\n';
const start = (options) => world({ settings: NO_MODEL, ...options });
const limitOf = (percent) => ({
  rate_limits: { five_hour: { used_percentage: percent, resets_at: Date.now() / 1000 + 3600 } },
});

test('a window shows each distinct state once, three at most, and the counts have every agent', async () => {
  const w = await start();
  const first = await w.agent('api');
  await first.prompt();
  for (const act of [
    (agent) => agent.stop(),
    (agent) => agent.ask(),
    (agent) => agent.ask(),
    (agent) => agent.hook('StopFailure'),
  ]) {
    const pane = w.tmux('split-window', '-d', '-h', '-P', '-F', '#{pane_id}', '-t', first.pane, 'sh');
    w.tmux('select-layout', '-t', first.pane, 'even-horizontal');
    await act(await w.agent('api', { pane }));
  }
  await w.shows('api', '🔐❌✅');
  await w.barHas(/│ 🔐2 ❌1 ✅1 🔄1$/);
});

test('at 80 columns the most urgent agent is named although its tab is off the bar', async () => {
  const w = await start({ width: 80 });
  for (let index = 1; index < 12; index++) w.window(`window-${index}`);
  await (await w.agent('infra-terraform-prod')).prompt();
  await (await w.agent('infra-terraform-staging')).ask('terraform apply -auto-approve -target module.db');
  await expect.poll(() => w.screen.rows()[1]).toMatch(/🔐 13:infra\S*staging: Bash terraform/);
  expect(w.screen.rows()[0]).toMatch(/^\[main\] 0:home/);
  expect(w.screen.rows()[0]).not.toContain('staging');
});

test('a window of a grouped session is named as one of this session', async () => {
  const w = await start();
  const agent = await w.agent('api');
  w.tmux('new-session', '-d', '-t', 'main', '-s', 'view');
  await agent.ask();
  await w.barHas('┃ 🔐 1:api: Bash');
});

test('the tabs and the name of the session stay where they are when a summary comes', async () => {
  const w = await start();
  const agent = await w.agent('api');
  w.tmux('select-window', '-t', 'api');
  await expect.poll(() => w.screen.rows()[0]).toMatch(/^\[main\] 0:home- 1:api\* {9}/);
  await agent.prompt('Move the billing webhooks');
  await expect.poll(() => w.screen.rows()[0]).toMatch(/^\[main\] 0:home- 1:api 🔄\* │ Move the billing/);
});

test('a wait shows its age in minutes, hours and then days', async () => {
  const w = await start();
  await (await w.agent('api')).ask('make');
  await w.barHas('🔐 1:api: Bash make │');
  for (const [minutes, age] of [
    [6, '6m'],
    [47 * 60, '47h'],
    [63 * 60, '2d'],
  ]) {
    w.tmux('set-option', '-s', '@_paneline_clock', `${Math.ceil(Date.now() / 1000) + minutes * 60}`);
    await w.barHas(`🔐 1:api: Bash make ${age} │`);
  }
});

test('a usage limit shows from 80%, with the time of its reset', async () => {
  const w = await start();
  const agent = await w.agent('api');
  await agent.prompt();
  await agent.statusLine(limitOf(79));
  await expect.poll(() => w.statusOf(agent.pane)).toMatchObject({ limits: { five_hour: { percent: 79 } } });
  expect(w.screen.bar()).not.toContain('5h');
  await agent.statusLine(limitOf(85));
  await w.barHas(/5h 85% resets .*\d\d:\d\d │ 🔄1$/);
});

test('a usage limit stays when every agent is at rest', async () => {
  const w = await start();
  const agent = await w.agent('api');
  await agent.statusLine(limitOf(95));
  await w.barHas(/┃ 5h 95% resets .*\d\d:\d\d$/);
});

test('an agent whose state has no glyph is still named', async () => {
  const w = await start({ settings: `${NO_MODEL}[glyphs]\npermission = ""` });
  await (await w.agent('api')).ask();
  await w.barHas('┃ 1:api: Bash npm run migrate');
});

test('a waiting window that was swapped has its new index from the next switch', async () => {
  const w = await start();
  w.window('two');
  await (await w.agent('api')).ask();
  await w.barHas('┃ 🔐 2:api');
  w.tmux('swap-window', '-s', ':1', '-t', ':2');
  w.tmux('select-window', '-t', 'two');
  await w.barHas('┃ 🔐 1:api');
});

test("counts, the limit and a session's badge are fragments", async () => {
  const right = ['counts', 'limit', 'session_badge'].map((name) => `#{E:@paneline_${name}}`).join('|');
  const w = await start({
    settings: `${NO_MODEL}[bar]\nlayout = "badges"`,
    tmuxConf: `set -g status-right-length 99\nset -g status-right '<${right}>'`,
  });
  await (await w.agent('db', { session: 'ops' })).ask();
  const agent = await w.agent('api');
  await agent.prompt();
  await agent.statusLine(limitOf(91));
  await w.barHas(/<🔐1 🔄1\|5h 91% resets [^|]+\| 🔄>/);
});

test("tmux's lists of sessions and windows show badges and goals", async () => {
  const w = await start();
  const agent = await w.agent('api');
  await agent.prompt('Move #[the] billing webhooks');
  await agent.ask();
  await w.shows('api', '🔐');
  w.screen.keys('C-b', 'w');
  await expect.poll(w.screen.screen).toMatch(/1: api.? 🔐 +Move #\[the\] billing webhooks/);
  w.screen.keys('q');
  await expect.poll(w.screen.screen).not.toContain('(attached)');
  w.screen.keys('C-b', 's');
  await expect.poll(w.screen.screen).toContain('main: 2 windows (attached) 🔐');
});

test('a key for those lists that the user has bound stays theirs', async () => {
  const w = await start({ tmuxConf: 'bind w rename-window mine' });
  w.screen.keys('C-b', 'w');
  await w.barHas('0:mine');
});

test.each([
  ['infra-terraform-staging', ['infra-terraform-prod'], 'infra-…staging'],
  ['infra-terraform-prod', ['infra-terraform-staging'], 'infra-ter…prod'],
  ['infra-terraform-staging', ['docs'], 'infra-…staging'],
  ['docs', ['docs-2'], 'docs'],
  ['請求のウェブフック再試行', [], '請求の…再試行'],
])('%s beside %j is cut to %s', (name, others, short) => {
  expect(shortName(name, others, 14, '…')).toBe(short);
  expect(stringWidth(short)).toBeLessThanOrEqual(14);
});
