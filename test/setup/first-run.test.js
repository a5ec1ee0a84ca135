import { chmodSync, lstatSync, mkdirSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { AGENTS } from '../../src/hooks/agents.ts';
import { withRoutes } from '../../src/setup/alert-setting.ts';
import { sandbox } from '../support/world.js';
import { SETTINGS, tree } from './home.js';

const CONFIG = '.config/paneline/config.toml';
const CODEX = '.codex/hooks.json';

function withAgents(...names) {
  const box = sandbox();
  for (const name of names) box.script(name, 'exit 1');
  return box;
}

const atTerminal = (box, flags = '') =>
  box.terminal(`sh -c 'paneline setup ${flags}; echo ended $?; cat'`, 80, 99);

async function answer(terminal, question, reply) {
  await expect.poll(() => terminal.screen().trim().split('\n').at(-1)).toMatch(question);
  terminal.keys('-l', `${reply}\r`);
}

test('with every agent installed, the whole of setup takes under 40 rows of 80 columns', async () => {
  const box = withAgents(...AGENTS.map(({ name }) => name));
  box.startTmux();
  const terminal = atTerminal(box);
  await answer(terminal, /Make these changes/, 'y');
  await answer(terminal, /Turn on alerts/, 'y');
  await expect.poll(terminal.screen).toContain('ended 0');
  expect(terminal.screen().split('\n').indexOf('ended 0')).toBeLessThan(40);
  expect(box.read(CONFIG)).toBe('[alerts]\nvia = ["bell"]\n');
});

describe('choosing agents', () => {
  test('at the question, after a slip', async () => {
    const box = withAgents('codex');
    const terminal = atTerminal(box);
    await answer(terminal, /Make these changes/, 'codx');
    await expect.poll(terminal.screen).toContain('did you mean codex?');
    await answer(terminal, /Make these changes/, 'codex');
    await expect.poll(terminal.screen).toContain('Left out: claude');
    await answer(terminal, /Make these changes/, 'y');
    await answer(terminal, /Turn on alerts/, '');
    await expect.poll(terminal.screen).toContain('ended 0');
    expect([SETTINGS, CODEX, CONFIG].map(box.exists)).toEqual([false, true, false]);
  });

  test('by the labels that setup prints', async () => {
    const terminal = atTerminal(withAgents('codex', 'gemini'));
    await answer(terminal, /Make these changes/, 'Claude Code, gemini-cli');
    await expect.poll(terminal.screen).toContain('Left out: codex.');
  });

  test('is remembered, is no fault, and does not keep out an agent that is installed later', async () => {
    const box = withAgents('codex');
    box.write('.codex/sessions/one', '');
    box.write(CODEX, 'not JSON');
    await box.paneline('setup', '--yes', '--agents', 'claude');
    expect((await box.paneline('setup', '--yes')).stdout).toMatch(/Left out: codex[\s\S]*Nothing to change/);
    expect(await box.paneline('doctor')).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining('Codex was left out'),
    });
    box.script('gemini', 'exit 1');
    await box.paneline('setup', '--yes');
    expect([box.exists('.gemini/settings.json'), box.read(CODEX)]).toEqual([true, 'not JSON']);
    expect(await box.paneline('uninstall', '--yes')).toMatchObject({ exitCode: 0 });
  });

  test('gives back the files of one that was set up before, and can take it in again', async () => {
    const box = withAgents('codex', 'opencode');
    box.write(SETTINGS, '{ }');
    const original = await tree(box);
    await box.paneline('setup', '--yes');
    expect((await box.paneline('setup', '-y', '--agents', 'codex')).stdout).toContain('take paneline out');
    expect([box.read(SETTINGS), box.exists('.config'), box.exists(CODEX)]).toEqual(['{ }', false, true]);
    await box.paneline('setup', '--yes', '--agents', 'all');
    expect(box.read(SETTINGS)).toContain('paneline');
    await box.paneline('uninstall', '--yes');
    expect(await tree(box)).toBe(original);
  });
});

test.each([
  ['', /calls for Claude Code: .*own account.*No model is asked for Gemini CLI, Cline\./],
  ['backend = "api"', /calls for Claude Code, Gemini CLI: .*ANTHROPIC_API_KEY.*asked for Cline\./],
  ['base_url = "https://me:secret@gateway.example/v1"', /for Claude Code go to https:\/\/gateway.example\./],
  ['backend = "none"', /no model calls/],
  ['enabled = false', /no model calls/],
  ['daily_calls = 0', /no model calls/],
])('with %j, setup says what model calls it leads to', async (setting, words) => {
  const box = withAgents('gemini', 'cline', 'codex');
  box.configure(`[summary]\n${setting}`);
  expect((await box.paneline('setup', '--dry-run', '--agents', 'claude,gemini')).stdout).toMatch(words);
});

describe('alerts', () => {
  test('stay off with --yes and with piped answers', async () => {
    const [yes, piped] = [sandbox(), sandbox()];
    await expect.poll(atTerminal(yes, '--yes').screen).toContain('ended 0');
    expect(await piped.run('paneline', ['setup'], { input: 'y\ny\n' })).toMatchObject({ exitCode: 0 });
    expect([yes.exists(CONFIG), piped.exists(CONFIG)]).toEqual([false, false]);
  });

  test('are turned on through a link, and stay on after uninstall', async () => {
    const box = sandbox();
    mkdirSync(box.path('.config/paneline'), { recursive: true });
    symlinkSync(box.write('dotfiles/paneline.toml', '\ufeff[alerts] # loud\r\n'), box.path(CONFIG));
    await box.paneline('setup', '--yes', '--alerts', 'bell');
    await box.paneline('uninstall', '--yes');
    expect(lstatSync(box.path(CONFIG)).isSymbolicLink()).toBe(true);
    expect(box.read(CONFIG)).toBe('\ufeff[alerts] # loud\r\nvia = ["bell"]\r\n');
  });

  test('are printed as lines to add when the settings are read-only', async () => {
    const box = sandbox();
    chmodSync(box.configure('# mine\n'), 0o444);
    const { stdout } = await box.paneline('setup', '--yes', '--alerts', 'bell');
    expect(stdout).toMatch(/\+via = \["bell"\][\s\S]*by hand: ~\/.config\/paneline[\s\S]*Alerts are off/);
  });

  test.each([
    [
      '# [alerts]\r\n[bar]\r\nrows = 2',
      '# [alerts]\r\n[bar]\r\nrows = 2\r\n\r\n[alerts]\r\nvia = ["bell"]\r\n',
    ],
    ['[ "alerts" ]\n# via = []\n[bar]\n', '[ "alerts" ]\nvia = ["bell"]\n# via = []\n[bar]\n'],
    ['[alerts]\nvia = [] # none', '[alerts]\nvia = ["bell"] # none'],
    ["[alerts]\nvia = [\n'command', # [mine]\n]", '[alerts]\nvia = ["command", "bell" # [mine]\n]'],
    ["[alerts]\nvia = ['bell']", "[alerts]\nvia = ['bell']"],
    ['alerts.command = """\n[alerts]\n"""', 'alerts.via = ["bell"]\nalerts.command = """\n[alerts]\n"""'],
    ['alerts = { command = "$& via = []" }', 'alerts = { via = ["bell"], command = "$& via = []" }'],
    ['alerts = {}', 'alerts = { via = ["bell"] }'],
  ])('are added to %j with nothing lost', (before, after) => {
    expect(withRoutes(before, ['bell'])).toBe(after);
  });
});
