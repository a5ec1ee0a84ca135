import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { sandbox } from '../support/world.js';
import { pretty, SETTINGS, spellOutHome, THEIRS, TUI, tree } from './home.js';

const CLI = '.config/opencode/cli.json';
const PLUGIN = '.local/share/paneline/app/dist/opencode-plugin.js';
const FILES = [SETTINGS, TUI, '.codex/hooks.json', '.gemini/settings.json', '.tmux.conf'];

test('with one set of dotfiles, setup on a second machine changes none of them', async () => {
  const [first, second] = [sandbox(), sandbox({ homeName: 'other home' })];
  second.env.HOME += '/';
  for (const name of FILES) {
    first.write(name, '');
    mkdirSync(dirname(second.path(name)), { recursive: true });
    symlinkSync(first.path(name), second.path(name));
  }
  await first.paneline('setup', '--yes');
  const wired = FILES.map(first.read);
  for (const text of wired) expect(text).toContain('paneline/app');
  expect(wired.join()).not.toContain(first.home);
  expect(await second.paneline('setup', '--yes')).toMatchObject({ exitCode: 0 });
  expect(FILES.map(first.read)).toEqual(wired);
});

test("OpenCode's entry is relative, unless its config is outside the home", async () => {
  const box = sandbox({ homeName: 'a"b' });
  box.write(TUI, '{}');
  await box.paneline('setup', '--yes');
  expect(JSON.parse(box.read(TUI)).plugin).toEqual([`../../${PLUGIN}`]);
  box.env.XDG_CONFIG_HOME = join(box.dir, 'config');
  box.write('../config/opencode/tui.json', '{}');
  await box.paneline('setup', '--yes');
  expect(JSON.parse(box.read('../config/opencode/tui.json')).plugin).toEqual([box.path(PLUGIN)]);
});

test.each([
  ['after setup has mended it', true],
  ['as it is', false],
])("uninstall takes out OpenCode 2's copy of an entry with {env:HOME}, %s", async (_, mends) => {
  const box = sandbox();
  box.write(TUI, { plugin: ['theirs', `{env:HOME}/${PLUGIN}`] });
  box.write(CLI, { plugins: ['theirs', `{env:HOME}/${PLUGIN}`] });
  const lists = () => [JSON.parse(box.read(TUI)).plugin, JSON.parse(box.read(CLI)).plugins];
  if (mends) {
    await box.paneline('setup', '--yes');
    expect(lists()).toEqual(Array(2).fill(['theirs', `../../${PLUGIN}`]));
    box.write(CLI, box.read(CLI).replace('../..', '{env:HOME}'));
    expect((await box.paneline('doctor')).stdout).toMatch(/OpenCode's wiring .*cli\.json/);
    await box.paneline('setup', '--yes');
    expect((await box.paneline('doctor')).stdout).toContain('OpenCode is wired in');
  }
  await box.paneline('uninstall', '--yes');
  expect(lists()).toEqual([['theirs'], ['theirs']]);
});

test('an entry that spells out the home passes doctor, and setup makes it portable', async () => {
  const box = sandbox();
  box.write(TUI, '{ }');
  const original = await tree(box);
  await box.paneline('setup', '--yes');
  const portable = box.read(TUI);
  spellOutHome(box);
  expect(box.read(TUI)).toContain(box.home);
  expect((await box.paneline('doctor')).stdout).toContain('OpenCode is wired in');
  await box.paneline('setup', '--yes');
  expect(box.read(TUI)).toBe(portable);
  await box.paneline('uninstall', '--yes');
  expect(await tree(box)).toBe(original);
});

test('entries are recognised when their path needs quotes, or their slashes were escaped', async () => {
  const box = sandbox();
  box.env.XDG_DATA_HOME = join(box.home, 'Application Support');
  box.write(SETTINGS, pretty(THEIRS));
  await box.paneline('setup', '--yes');
  expect((await box.paneline('setup', '--yes')).stdout).toContain('Nothing to change');
  box.write(SETTINGS, box.read(SETTINGS).replaceAll('/', '\\/'));
  box.write('.tmux.conf', `${box.read('.tmux.conf')}# mine\n`);
  await box.paneline('uninstall', '--yes');
  expect([box.read(SETTINGS), box.read('.tmux.conf')]).toEqual([pretty(THEIRS), '# mine\n']);
});

test("the user's own commands stay, even those that run a file of paneline's", async () => {
  const box = sandbox();
  const command = '~/.local/share/paneline/app/dist/paneline.cjs signal done';
  const theirs = { hooks: { Stop: [{ hooks: [{ type: 'command', command }] }] }, statusLine: { padding: 1 } };
  box.write(SETTINGS, theirs);
  box.write('.tmux.conf', `run-shell '${command}'\n`);
  await box.paneline('setup', '--yes');
  for (const name of [SETTINGS, '.tmux.conf']) box.write(name, `${box.read(name)}\n`);
  await box.paneline('uninstall', '--yes');
  expect(JSON.parse(box.read(SETTINGS))).toEqual(theirs);
  expect(box.read('.tmux.conf')).toBe(`run-shell '${command}'\n\n`);
});
