import { expect, test } from 'vitest';
import { sandbox, world } from '../support/world.js';

async function start(options) {
  const w = await world(options);
  const pane = w.window('job');
  const type = (line) => w.type(pane, line);
  const watch = async () => {
    type('paneline watch');
    await expect.poll(() => w.capture(pane)).toContain('Watching');
  };
  return { w, pane, type, watch };
}

test('a script signals its state, which cannot stick when it is killed', async () => {
  const { w, pane, type } = await start();
  w.write('build.sh', 'paneline signal working Building; sleep 999');
  type('sh build.sh');
  await w.shows('job', '🔄');
  expect(await w.statusOf(pane)).toMatchObject({ evidence: 'signal', progress: 'Building' });
  w.tmux('send-keys', '-t', pane, 'C-c');
  await w.shows('job', '');
  type(`sh -c 'paneline signal done "Build #4 passed"'`);
  await w.barHas('✅ 1:job: Build #4 passed');
  w.tmux('select-window', '-t', 'job');
  await expect.poll(w.status).toEqual([]);
});

test('a signal never overrides hooks', async () => {
  const { w, pane } = await start();
  const agent = await w.agent('job', { pane });
  await agent.ask();
  await w.run('paneline', ['signal', 'done'], { env: agent.env });
  await agent.context(5);
  await expect
    .poll(() => w.statusOf(pane))
    .toMatchObject({ state: 'permission', evidence: 'hooks', contextPercent: 5 });
});

test('a watched pane follows escape sequences, also split ones', async () => {
  const { w, pane, type, watch } = await start();
  await watch();
  for (const [body, glyph] of [
    ['7501;state=working', '🔄'],
    ['7501;state=blocked:kind=permission', '🔐'],
    ['7501;state=clear', ''],
    ['9;4;3', '🔄'],
    ['133;D;0', '✅'],
    ['6969;await', '❓'],
  ]) {
    type(`printf '\\033]${body.slice(0, 3)}'; /bin/echo -n >/dev/null; printf '${body.slice(3)}\\007'`);
    await w.shows('job', glyph);
  }
  type(`printf '\\033]6970;model;1000;200;0;0;s1\\007'`);
  await expect.poll(() => w.statusOf(pane)).toMatchObject({ state: 'question', tokens: 1200 });
  type('paneline watch --off');
  await w.shows('job', '');
});

test('watch works on a server that was never set up', async () => {
  const box = sandbox();
  box.startTmux();
  box.type('%0', `paneline watch; printf '\\033]7501;state=working\\007'`);
  await expect.poll(box.status).toMatchObject([{ state: 'working' }]);
});

test("watch never takes over the user's own pipe", async () => {
  const { w, pane, type } = await start();
  w.tmux('pipe-pane', '-t', pane, 'cat >>~/their.log');
  type('paneline watch; paneline watch --off; echo still $((1+1))');
  await expect.poll(() => w.read('their.log')).toMatch(/already has a pipe-pane[\s\S]*still 2/);
});

const PROGRAM = `
let timer;
process.stdout.write('\\x1b]2;started\\x07> ');
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  clearInterval(timer);
  if (line.includes('work')) timer = setInterval(() => console.log(Math.random()), 50);
  if (line.includes('ask')) process.stdout.write('Apply the change? [y/N] ');
  if (line.includes('repaint')) console.log('one\\ntwo\\nthree');
});`;

test.each([
  ['a known agent with no hooks', 'opencode', ''],
  ['a listed command', 'helper', '[screen]\ncommands = ["helper"]'],
])('the screen of %s gives working, blocked and idle, never done', async (_, name, settings) => {
  const { w, pane, type } = await start({ settings });
  const states = async () =>
    (await w.paneline('log', '--json')).stdout.split('\n').map((line) => JSON.parse(line).state);
  type(`node ${w.write(name, PROGRAM)}`);
  await expect.poll(() => w.statusOf(pane)).toMatchObject({ agent: name, evidence: 'screen', state: 'idle' });
  w.screen.resize(120);
  type('repaint');
  type('ask');
  await w.shows('job', '🔐');
  expect(await states()).toEqual(['idle', 'permission']);
  type('work');
  await w.shows('job', '🔄');
  type('stop');
  await w.shows('job', '');
  expect(await states()).not.toContain('done');
});

test("an agent's name among a command's arguments makes no agent", async () => {
  const { w, pane, type } = await start();
  type(`node ${w.write('server.js', PROGRAM)} claude codex`);
  await expect.poll(() => w.format(pane, '#{pane_title}')).toBe('started');
  const other = await w.agent('api');
  await w.run('paneline', ['signal', 'done'], { env: w.paneEnv('%0') });
  await expect.poll(async () => (await w.status()).map((view) => view.pane)).toEqual(['%0', other.pane]);
});

test('a signal that is spent hands the pane back to the screen, and a second start is found too', async () => {
  const { w, pane, type } = await start();
  for (const round of [1, 2]) {
    type(`node ${w.write('opencode', PROGRAM)}`);
    await expect
      .poll(() => w.statusOf(pane), { message: `round ${round}` })
      .toMatchObject({ evidence: 'screen' });
    await w.run('paneline', ['signal', 'done'], { env: w.paneEnv(pane) });
    await w.shows('job', '✅');
    w.tmux('select-window', '-t', 'job', ';', 'select-window', '-t', 'home');
    type('ask');
    await w.shows('job', '🔐');
    w.tmux('send-keys', '-t', pane, 'C-c');
    await expect.poll(w.status).toEqual([]);
  }
});

test('working typed at a prompt lasts through the commands after it, and ends when they are cut short', async () => {
  const { w, pane, type } = await start();
  type('paneline signal working; sleep 1; sleep 1; echo third $((1+2)); sleep 999; paneline signal done');
  await expect.poll(() => w.capture(pane)).toContain('third 3');
  expect(w.screen.badge('job')).toBe('🔄');
  await expect.poll(() => w.format(pane, '#{pane_current_command}')).toBe('sleep');
  w.tmux('send-keys', '-t', pane, 'C-c');
  await w.shows('job', '');
});
