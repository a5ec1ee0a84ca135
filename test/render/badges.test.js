import { expect, test } from 'vitest';
import { world } from '../support/world.js';

const NO_MODEL = '[summary]\nbackend = "none"\n';
const start = (options) => world({ settings: NO_MODEL, ...options });

test('every state is drawn after the name, on the current tab and the others', async () => {
  const w = await start();
  const agent = await w.agent('api');
  const steps = [
    ['🔄', () => agent.prompt()],
    ['🔐', () => agent.ask()],
    ['❓', () => agent.hook('Elicitation', { message: 'Name?' })],
    ['📝', () => agent.hook('PermissionRequest', { tool_name: 'ExitPlanMode' })],
    ['❌', () => agent.hook('StopFailure', { error: 'server_error' })],
    ['⏳', () => agent.stop('x', { background_tasks: [{ id: 'b', type: 'shell' }] })],
    ['🌀', () => agent.stop('x', { session_crons: [{ id: 'c' }] })],
    ['✅', () => agent.stop()],
  ];
  for (const window of ['home', 'api']) {
    w.tmux('select-window', '-t', window);
    for (const [glyph, step] of steps) {
      await step();
      await w.shows('api', glyph);
    }
  }
});

test.each([
  ['a click', (w) => w.screen.click('1:api')],
  ['a key', (w) => w.screen.keys('C-b', 'n')],
  [
    'passing through',
    (w) => w.tmux('select-window', '-t', 'main:api', ';', 'select-window', '-t', 'main:home'),
  ],
])('done clears on %s, and no other state does', async (_, arrive) => {
  const w = await start();
  const agent = await w.agent('api');
  const failed = await w.agent('other', {
    pane: w.tmux('split-window', '-d', '-P', '-F', '#{pane_id}', '-t', agent.pane, 'sh'),
  });
  await agent.stop();
  await w.shows('api', '✅');
  await failed.hook('StopFailure');
  await w.shows('api', '❌✅');
  await arrive(w);
  await expect.poll(() => w.statusOf(agent.pane)).toMatchObject({ state: 'idle' });
  await w.shows('api', '❌');
});

test('done clears on arriving from another session, on attaching and on leaving, but not while nobody looks', async () => {
  const w = await start();
  w.window('first', { session: 'ops' });
  const agent = await w.agent('api', { session: 'ops' });
  const becomes = (state) => expect.poll(() => w.statusOf(agent.pane)).toMatchObject({ state });
  const finish = async () => {
    await w.tmuxHooksRan();
    await agent.stop();
    await becomes('done');
  };
  await finish();
  w.tmux('select-window', '-t', 'ops:api');
  await agent.context(5);
  await expect.poll(() => w.statusOf(agent.pane)).toMatchObject({ state: 'done', contextPercent: 5 });
  w.screen.keys('C-b', ')');
  await w.shows('api', '');

  await finish();
  await w.shows('api', '✅');
  w.screen.keys('C-b', '(');
  await becomes('idle');

  await finish();
  const second = await w.attach({ session: 'ops' });
  await expect.poll(() => second.badge('api')).toBe('');
});

test('settings apply live: keeping done, and the glyphs', async () => {
  const w = await start();
  const agent = await w.agent('api');
  await agent.finish('The task', 'The reply');
  w.configure(`${NO_MODEL}[badges]\nkeep_done = true\n[glyphs]\nset = "single"`);
  await w.barHas('1:api ✓');
  w.tmux('select-window', '-t', 'api');
  await w.barHas('The task. The reply');
  w.configure(`${NO_MODEL}[badges]\nkeep_done = true\n[glyphs]\nset = "ascii"\ndone = "#[ok]"`);
  await w.barHas('1:api #[ok]');
  await agent.prompt();
  await w.barHas('1:api >');
});

test('a tab shows its panes by urgency, and follows a pane that moves, is suspended or closes', async () => {
  const w = await start();
  const working = await w.agent('api');
  const blocked = await w.agent('web');
  await working.prompt();
  await blocked.ask();
  w.tmux('join-pane', '-d', '-s', blocked.pane, '-t', working.pane);
  await w.shows('api', '🔐🔄');
  await w.barHas('🔐 1:api: Bash');
  w.tmux('break-pane', '-d', '-s', blocked.pane, '-n', 'moved');
  await w.shows('api', '🔄');
  await w.barHas('🔐 2:moved: Bash');
  w.tmux('kill-pane', '-t', blocked.pane);
  await w.barLacks('🔐');
  w.tmux('send-keys', '-t', working.pane, 'C-z');
  await w.shows('api', '');
  w.type(working.pane, 'fg');
  await w.shows('api', '🔄');
});

test("no agent's death leaves a badge or a summary", async () => {
  const w = await start();
  const endings = [
    (agent) => agent.context(5),
    (agent) => agent.ask(),
    (agent) => agent.stop(),
    (agent) => agent.hook('StopFailure'),
  ];
  const agents = await Promise.all(endings.map((_, index) => w.agent(`a${index}`)));
  await Promise.all(agents.map((agent, index) => agent.prompt('The task').then(() => endings[index](agent))));
  w.tmux('select-window', '-t', 'a0');
  await w.barHas('The task');
  for (const { pid } of agents) process.kill(pid, 'SIGKILL');
  await expect.poll(w.screen.bar).not.toMatch(/\p{Extended_Pictographic}|The task/u);
  await expect.poll(w.status).toEqual([]);
});

test('hooks from a process outside the pane leave it alone, and doctor says why', async () => {
  const w = await start();
  const agent = await w.agent('api');
  await agent.prompt();
  const daemon = Object.assign(Object.create(agent), { pid: process.pid, session: 'other' });
  await daemon.stop();
  await expect.poll(async () => (await w.paneline('doctor')).stdout).toContain('does not run in a pane');
  await w.shows('api', '🔄');
});

test('tool calls that change nothing shown redraw nothing', async () => {
  const w = await start();
  const agent = await w.agent('api');
  await agent.prompt();
  await agent.settled;
  await w.shows('api', '🔄');
  w.tmux('set-hook', '-g', 'after-set-option[1]', 'set-environment -gF SETS "#{SETS}x"');
  for (let call = 0; call < 20; call++) await agent.toolsRan(`step ${call}`);
  await agent.settled;
  expect(await w.statusOf(agent.pane)).toMatchObject({ state: 'working' });
  expect(w.tmux('show-environment', '-g')).not.toContain('SETS=');
});
