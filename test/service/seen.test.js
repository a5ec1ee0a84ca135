// A pane is seen when a person could see it. Clearing, alerts and the bar all go by that.
import { expect, test } from 'vitest';
import { world } from '../support/world.js';

const FOCUS_IN = '\x1b[I';
const FOCUS_OUT = '\x1b[O';

async function start(options) {
  const settings =
    '[summary]\nbackend = "none"\n[alerts]\nvia = ["command"]\ncommand = "cat >>~/alerts"\ndelay_seconds = 0';
  const w = await world({ settings, ...options });
  const agent = await w.agent('api');
  // Doctor's ping is answered after every message before it.
  return { w, agent, caughtUp: () => w.paneline('doctor') };
}

test('a pane behind a zoom is not seen until the zoom ends', async () => {
  const { w, agent, caughtUp } = await start();
  w.tmux('split-window', '-t', agent.pane, 'sh', ';', 'resize-pane', '-Z', '-t', 'api');
  await agent.finish();
  await w.shows('api', '✅');
  w.tmux('select-window', '-t', 'api');
  await caughtUp();
  await w.barHas('✅ 1:api: Fixed it.');
  w.tmux('resize-pane', '-Z', '-t', 'api');
  await w.shows('api', '');
});

test('a pane beside the active one is seen, so it gets no alert and the bar names another', async () => {
  const { w, agent } = await start();
  const other = await w.agent('web');
  w.tmux('split-window', '-t', agent.pane, 'sh', ';', 'select-window', '-t', 'api');
  await agent.ask('first');
  await w.shows('api', '🔐');
  await other.ask('second');
  await w.barHas('🔐 2:web: Bash second │ 🔐2');
  await expect.poll(() => w.read('alerts')).toContain('second');
  expect(w.read('alerts')).not.toContain('first');
});

test('a program that is attached in control mode sees nothing', async () => {
  const { w, agent, caughtUp } = await start();
  w.tmux('new-session', '-d', '-s', 'robot', '-t', 'main');
  w.terminal(`tmux -S '${w.socket}' -C attach -t robot`);
  await expect.poll(() => w.tmux('list-clients', '-F', '#{client_control_mode}')).toContain('1');
  w.tmux('select-window', '-t', 'robot:api');
  await agent.finish();
  await expect.poll(() => w.read('alerts')).toContain('"done"');
  w.tmux('select-window', '-t', 'robot:home', ';', 'select-window', '-t', 'robot:api');
  await caughtUp();
  expect(w.screen.badge('api')).toBe('✅');
});

test('a terminal that has lost focus sees nothing until it has it back', async () => {
  const { w, agent, caughtUp } = await start({ tmuxConf: 'set -g focus-events on' });
  w.tmux('select-window', '-t', 'api');
  w.screen.keys('-l', FOCUS_OUT);
  await expect.poll(() => w.tmux('list-clients', '-F', '#{client_flags}')).not.toContain('focused');
  await caughtUp();
  await agent.finish();
  await expect.poll(() => w.read('alerts')).toContain('"done"');
  await w.barHas('✅ 1:api');
  w.screen.keys('-l', FOCUS_IN);
  await w.shows('api', '');
});
