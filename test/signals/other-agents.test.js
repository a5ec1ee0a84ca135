// Agents that have no adapter, or whose adapter no longer hears from them.
import { expect, test } from 'vitest';
import { world } from '../support/world.js';

const PROGRAM = `
if (process.argv.includes('--version')) process.exit(console.log('tool v9.1.0') ?? 0);
let timer;
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  clearInterval(timer);
  if (line.includes('work')) timer = setInterval(() => console.log(Math.random()), 50);
  else process.stdout.write('\\x1b[2J\\x1b[H' + line.replaceAll('|', '\\n'));
});`;

async function start(name, options) {
  const w = await world(options);
  const pane = w.window('job');
  w.type(pane, `node ${w.write(name, PROGRAM)}`);
  await expect.poll(() => w.statusOf(pane)).toMatchObject({ agent: name, evidence: 'screen' });
  const explained = async () => (await w.paneline('doctor', '--pane', pane)).stdout;
  return { w, pane, explained, show: (text) => w.type(pane, text) };
}

test('a well-known command needs no settings', async () => {
  const { w, show } = await start('droid');
  show('work');
  await w.shows('job', '🔄');
  show('Run it?|> Yes, allow|  No|Enter to select, Esc to cancel');
  await w.barHas('🔐 1:job: Run it?');
});

test("a user's patterns give the states of any command, and doctor shows which matches", async () => {
  const settings = `[screen.patterns.helper]\nbusy = "pondering"\nquestion = ['^Pick (?<detail>.+)', 'never']`;
  const { w, show, explained } = await start('helper', { settings });
  show('pondering');
  await w.shows('job', '🔄');
  expect(await explained()).toMatch(/the busy pattern .*pondering.* matches/);
  show('Pick a colour|more text');
  await w.barHas('❓ 1:job: a colour');
  expect(await explained()).toMatch(/the question pattern .*Pick.* matches/);
  show('finished');
  await w.shows('job', '');
});

test('a pattern that is no regular expression is named', async () => {
  const w = await world();
  w.configure('[screen.patterns.helper]\nbusy = "("');
  expect((await w.paneline('doctor')).stdout).toMatch(/fault .*screen\.patterns must be/);
});

test('doctor fails for a wired agent that has worked and never reported, and names both versions', async () => {
  const { w, show } = await start('opencode', {
    prepare: (box) => box.write('.config/opencode/tui.json', '{}'),
  });
  expect(await w.paneline('doctor')).toMatchObject({ exitCode: 0 });
  show('work');
  await expect.poll(async () => (await w.paneline('doctor')).exitCode).toBe(1);
  const { stdout } = await w.paneline('doctor');
  expect(stdout).toMatch(/fault +OpenCode 9\.1\.0 is wired .* never reported.* tested is 2\.2\.5/);
  expect(stdout).not.toMatch(/ok +OpenCode/);
});

test.each([true, false])('a listed command is watched while it runs, with /proc: %s', async (hasProc) => {
  const w = await world({ hasProc, settings: '[watch]\ncommands = ["remote"]' });
  const [pane, piped] = [w.window('job'), w.window('logged')];
  const hasPipe = () => w.format(pane, '#{pane_pipe}');
  w.tmux('pipe-pane', '-t', piped, 'cat >>~/their.log');
  const program = w.write('remote', `while read -r body; do printf '\\033]%s\\007' "$body"; done`);
  for (const each of [piped, pane]) w.type(each, `sh ${program}`);
  await expect.poll(hasPipe).toBe('1');
  w.type(pane, '6969;await;Which host?');
  await w.barHas('❓ 1:job: Which host?');
  w.tmux('send-keys', '-t', pane, 'C-d');
  await w.shows('job', '');
  await expect.poll(hasPipe).toBe('0');
  w.type(piped, 'still theirs');
  await expect.poll(() => w.read('their.log')).toContain('still theirs');
});
