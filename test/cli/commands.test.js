import { rmSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { COMMANDS } from '../../src/cli/table.ts';
import { sandbox, world } from '../support/world.js';

test.each(Object.keys(COMMANDS).filter((name) => COMMANDS[name].about))(
  '%s has help with an example',
  async (name) => {
    expect(await sandbox().paneline(name, '--help')).toMatchObject({
      exitCode: 0,
      stdout: expect.stringMatching(new RegExp(`Example: .*paneline ${name}`)),
    });
  },
);

test.each([
  ['stats', 'there is no command "stats"'],
  ['status --jsno', "Unknown option '--jsno'"],
  ['status extra', 'unexpected argument "extra"'],
  ['render --line 3', '--line must be 1 or 2'],
  ['render --line 1 --width wide', '--width must be a number'],
  ['mark seen', 'expected "read" or "unread"'],
  ['signal finished', 'STATE must be one of'],
  ['summarize x', 'needs --dry-run'],
])('paneline %s says what is wrong', async (line, message) => {
  expect(await sandbox().paneline(...line.split(' '))).toMatchObject({
    exitCode: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test.each([
  ['[bar]\nlayout = "wide"', 'bar.layout must be one of auto, split, append, badges, not "wide"'],
  ['layout = "split"', 'there is no setting layout (did you mean bar.layout?)'],
  ['[summary]\nexclude = ["~/clients/*"]', 'summary.exclude must be a list of folders'],
  ['[bar]\nlayout = split', 'line 2'],
])('the setting %j is refused by name', async (toml, message) => {
  const box = sandbox();
  box.configure(toml);
  expect(await box.paneline('status')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining(message),
  });
});

test("status takes the service's copy of the settings only while the file is unchanged", async () => {
  const w = await world({ settings: '[summary]\nbackend = "none"' });
  await expect.poll(() => w.read(`${w.live}/settings.json`)).toContain('"summary.backend":"none"');
  expect(await w.paneline('status')).toMatchObject({ exitCode: 0, stdout: 'No agents.' });
  w.configure('[bar]\nlayout = "wide"');
  const refusal = { exitCode: 1, stderr: expect.stringContaining('bar.layout must be') };
  expect(await w.paneline('status')).toMatchObject(refusal);
  await w.barHas('paneline: ');
  expect(await w.paneline('status')).toMatchObject(refusal);
});

test('settings with a byte-order mark, CRLF, tabs and comments are read', async () => {
  const box = sandbox();
  box.configure('\ufeff# mine\r\n[summary]\r\n\tenabled\t= false # off\r\n');
  expect((await box.paneline('doctor')).stdout).toContain('Summaries are off');
});

test('a missing tmux gets the command that installs it', async () => {
  const box = sandbox();
  rmSync(`${box.bin}/tmux`);
  for (const command of ['setup', 'demo']) {
    expect((await box.run('paneline', [command], { env: { PATH: box.bin } })).stderr).toMatch(
      /not installed.*install tmux/,
    );
  }
});

test('status, log and their streams tell of each change', async () => {
  const w = await world({ settings: '[summary]\nbackend = "none"' });
  const stream = (...args) => {
    const child = w.paneline(...args, '--json', '--follow');
    let text = '';
    child.stdout.on('data', (chunk) => {
      text += chunk;
    });
    onTestFinished(() => child.kill());
    return () => JSON.parse(text.trim().split('\n').at(-1) || 'null');
  };
  const [status, log] = [stream('status'), stream('log')];
  await expect.poll(status).toEqual([]);
  const agent = await w.agent('api');
  await agent.prompt();
  await w.shows('api', '🔄');
  await agent.ask();
  const unknown = { progress: 'Fix the login bug', branch: null, pr: null, contextPercent: null };
  await expect.poll(status).toMatchObject([
    {
      pane: agent.pane,
      agent: 'claude',
      state: 'permission',
      detail: 'Bash npm run migrate',
      goal: 'Fix the login bug',
      ...unknown,
    },
  ]);
  await expect.poll(log).toMatchObject({ from: 'working', state: 'permission', evidence: 'hooks' });
  expect((await w.paneline('status')).stdout).toMatch(
    /^%1 +permission +\d+s +claude +by hooks +main:1 api\n +Bash npm run migrate\n +Fix the login bug$/,
  );
  expect((await w.paneline('doctor', '--pane', agent.pane)).stdout).toMatch(
    /permission since[\s\S]*agent's hooks[\s\S]*no session file/,
  );
});

test('doctor passes with absent agents and no token, and fails with a fix for a real fault', async () => {
  const w = await world();
  w.write('.gemini/settings.json', '{}');
  expect(await w.paneline('doctor')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/has not been used[\s\S]*Not installed: Codex[\s\S]*No token/),
  });
  const settings = JSON.parse(w.read('.claude/settings.json'));
  w.write('.claude/settings.json', { ...settings, hooks: { ...settings.hooks, Stop: [] } });
  expect(await w.paneline('doctor')).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/fault +Claude Code's wiring.*\n +Fix: paneline setup/),
  });
});

test('colour is used on a terminal, unless NO_COLOR is set', async () => {
  const box = sandbox();
  for (const [prefix, isColoured] of [
    ['', true],
    ['NO_COLOR=1', false],
  ]) {
    const terminal = box.terminal(`${prefix} sh -c 'paneline doctor; cat'`);
    await expect.poll(terminal.screen).toContain('github.com');
    expect(terminal.coloured().includes('\x1b[3')).toBe(isColoured);
  }
});
