import { expect, test } from 'vitest';
import { world } from '../support/world.js';

async function start(alerts) {
  const w = await world({ settings: `[summary]\nbackend = "none"\n[alerts]\n${alerts}` });
  w.screen.tmux('pipe-pane', 'cat >>~/terminal');
  const agent = await w.agent('api');
  await agent.prompt('Fix the login bug');
  return { w, agent };
}

test('one alert per wait, none for a moment, and none for a pane in view', async () => {
  const { w, agent } = await start('via = ["command"]\ncommand = "cat >>~/\'alerts #1\'"');
  const alerts = () =>
    w
      .read('alerts #1')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  const [brief, watched] = [await w.agent('brief'), await w.agent('home', { pane: '%0' })];
  await brief.settled;
  await brief.ask();
  await brief.toolsRan();
  await brief.settled;
  await watched.ask();
  await agent.ask('rm -rf build');
  await expect.poll(alerts).toMatchObject([
    {
      pane: agent.pane,
      state: 'permission',
      goal: 'Fix the login bug',
      request: 'Bash rm -rf build',
      place: 'main:1 api',
    },
  ]);
  await agent.context(5);
  await agent.stop();
  await expect.poll(() => alerts().map(({ state }) => state)).toEqual(['permission', 'done']);
});

test('the terminal, the bell, the desktop and OSC 6969 all hear of it, with text kept as text', async () => {
  const { w, agent } = await start(
    'via = ["terminal", "bell", "desktop"]\nosc_6969 = true\ndelay_seconds = 0',
  );
  for (const name of ['notify-send', 'osascript']) w.script(name, 'printf "%s\\n" "$@" >>"$HOME/desktop"');
  await agent.ask(`'$(touch hacked)' #(touch hacked) #{pane_id} \x1b]2;x\x07 end`);
  const words = "Fix the login bug — Bash '$(touch hacked)' #(touch hacked) #{pane_id} end";
  // tmux can redraw between two of them.
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it finds.
  const alerts = () => w.read('terminal').match(/\x1b\][^\x07\x1b]*\x07|\x07/g) ?? [];
  await expect
    .poll(() => alerts().join(''))
    .toContain(`\x1b]6969;await\x07\x1b]9;claude in main:1 api: permission — ${words}\x07\x07`);
  await expect.poll(() => w.read('desktop')).toContain(words);
  await agent.stop();
  await expect.poll(() => w.read('terminal')).toContain('\x1b]6969;done\x07');
  expect(w.exists('hacked')).toBe(false);
});

test('the picker opens by itself', async () => {
  const { w, agent } = await start('via = ["picker"]\ndelay_seconds = 0');
  await agent.ask();
  await expect.poll(w.screen.screen).toMatch(/> 🔐 permission/);
  w.screen.keys('Escape');
  await expect.poll(w.screen.screen).not.toContain('Enter go');
});
