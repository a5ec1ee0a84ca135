// However Claude Code was started, its badge is true.
import { cpSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { bash, delegate, load, question, startClaude as start, TASK } from '../support/claude.js';
import { Client } from '../support/client.js';
import { screensAreSampled } from '../support/scenes.js';
import { gate } from '../support/server.js';

const HAS_PROC = process.platform === 'linux' && !process.env.TEST_WITHOUT_PROC;
const SAFE_MODE = { command: 'claude --safe-mode', evidence: 'files' };
const doctor = async (w) => (await w.paneline('doctor')).stdout;

function secondAccount(box) {
  cpSync(box.path('.claude'), box.path('work'), { recursive: true });
  cpSync(box.path('.claude.json'), box.path('work/.claude.json'));
}

describe.each(['current', 'oldest'])('with no hooks, %s version', (version) => {
  test('a second account has its whole badge, line and context, and setup can wire it too', async () => {
    const command = 'CLAUDE_CONFIG_DIR=~/work claude';
    const { w, claude, ask } = await start({ version, command, evidence: 'files', prepare: secondAccount });
    await ask(bash('touch made && sh hold.sh slow', { description: 'Make it' }), question, {
      text: 'The bug is fixed now.',
    });
    // The oldest may write a call to its transcript only once it has run.
    await w.barHas(/🔐 1:api: (?:Bash touch made && sh hold.sh slow|Do you want to proceed)/);
    await claude.pressUntil('Enter', () => w.exists('project/made'));
    await claude.has({
      state: 'working',
      progress: expect.toBeOneOf(['Make it', ...(version === 'oldest' ? [TASK] : [])]),
    });
    w.release('slow');
    await claude.shows('❓');
    await claude.pressUntil('Enter', () => claude.screen().includes('is fixed now'));
    await claude.shows('✅');
    w.tmux('select-window', '-t', 'api');
    await w.barHas(/The bug is fixed now[\s\S]*login-fix │ 100k ctx/);
    await ask({ status: 400, always: true });
    await claude.shows('❌');

    const [, fix] = (await doctor(w)).match(/~\/work, is not wired.*\n.*: (.*)/);
    expect(fix).toBe(`CLAUDE_CONFIG_DIR=${w.path('work')} paneline setup`);
    await w.run('sh', ['-c', `${fix} --yes`]);
    await claude.has({ state: 'error', evidence: 'hooks' });
    expect(w.read('.claude/settings.json')).toContain('paneline');
    await w.paneline('uninstall', '--yes');
    expect(w.read('.claude/settings.json') + w.read('work/settings.json')).not.toContain('paneline');
  });
});

test('under --safe-mode, background work, /clear and a resumed conversation are read from its files', async () => {
  const id = '11111111-1111-4111-8111-111111111111';
  const { w, claude, ask } = await start({ ...SAFE_MODE, command: `claude --safe-mode --session-id ${id}` });
  expect(await doctor(w)).toContain('it was started with --safe-mode');
  await ask(bash('sh hold.sh build', { run_in_background: true }), { text: 'Building.' }, { text: 'Built.' });
  await claude.shows('⏳');
  w.release('build');
  await claude.has({ state: 'done', progress: 'Built.' });
  await claude.submit('/clear');
  await claude.has({ state: 'idle', goal: null });
  claude.keys('!');
  await claude.submit('echo hello');
  await claude.has({ state: 'done', progress: 'All done.' });
  await claude.submit('/exit');
  await expect.poll(claude.status).toBeUndefined();
  await claude.launch(`claude --safe-mode --resume ${id}`, 'Built.');
  await claude.has({ state: 'idle', goal: expect.any(String), progress: 'Built.' });
});

test('dialogs at the start block it, and a menu that the user opens does not', async () => {
  const command = `cd ~/fresh; claude '${TASK}'`;
  const prepare = (box, model) => {
    box.repository('fresh');
    model.script(TASK, { text: 'never sent', before: gate() });
  };
  const { w, claude } = await start({
    command,
    prepare,
    approved: false,
    ready: 'Trust this',
    evidence: null,
  });
  await w.barHas('🔐 1:api: Trust this folder?');
  await claude.pressUntil('Down', () => claude.screen().includes('❯ Yes'));
  claude.keys('Enter');
  await w.barHas(/🔐 1:api: .*API key/);
  await claude.pressUntil('Up', () => claude.screen().includes('❯ Yes'));
  claude.keys('Enter');
  await claude.shows('🔄');
  const turns = (await claude.history()).length;
  await claude.submit('/model');
  await claude.sees('Select model');
  await screensAreSampled(w);
  expect((await claude.history()).slice(turns)).toEqual([]);
});

test('a dialog in mid-turn that fires no hook blocks it', async () => {
  const { w, claude, ask } = await start({ command: 'claude --permission-mode auto' });
  await ask(bash('touch ../made'));
  await w.barHas("🔐 1:api: Auto mode can't check");
  claude.keys('Escape');
  await expect.poll(w.screen.bar).not.toContain("Auto mode can't");
});

test('a dev server does not hold back done, and a cron outlives /clear', async () => {
  const { w, claude, ask } = await start();
  await ask(bash('sh hold.sh dev', { run_in_background: true, description: 'Start the dev server' }));
  await claude.shows('✅');
  w.tmux('select-window', '-t', 'api');
  await claude.shows('⏳');
  w.release('dev');
  await claude.shows('✅');
  await ask(load('CronCreate'), { tool: 'CronCreate', input: { cron: '0 0 1 6 *', prompt: 'tick' } });
  await claude.shows('🌀');
  await claude.submit('/clear');
  await claude.has({ state: 'loop', goal: null });
});

test('Esc before any output, while a subagent runs, ends the turn', async () => {
  const { model, claude, ask } = await start();
  model.script('SUBTASK', bash('sh hold.sh part'));
  await ask(delegate, { text: 'Delegated.' }, { text: 'never sent', before: gate() });
  await claude.sees('Delegated.');
  await claude.shows('⏳');
  await claude.submit('one more thing');
  await claude.shows('🔄');
  await expect.poll(() => model.requests.some(({ raw }) => raw.includes('one more thing'))).toBe(true);
  claude.keys('Escape');
  await claude.shows('⏳');
});

test('/compact is done when it works, and an error when it fails', async () => {
  const { w, model, claude, ask } = await start();
  await ask();
  await claude.shows('✅');
  w.tmux('select-window', '-t', 'api', ';', 'select-window', '-t', 'home');
  await claude.shows('');
  model.script(TASK, { status: 400, always: true });
  await claude.submit('/compact');
  await claude.shows('❌');
  model.script(TASK, { text: `<summary>Asked to ${TASK}.</summary>` });
  await claude.submit('/compact');
  await claude.shows('✅');
});

test.each([
  ['hooks', ''],
  ['files', '--safe-mode'],
  ['files', '--safe-mode --no-session-persistence'],
])('print mode, known by its %s (%s), stays done until it is seen', async (evidence, flag) => {
  const before = gate();
  const prepare = (_, model) => model.script(TASK, { text: 'It is fixed.', before });
  const { w, claude } = await start({
    command: `claude ${flag} -p '${TASK}'; echo over`,
    ready: '',
    evidence,
    prepare,
  });
  await claude.shows('🔄');
  before.open();
  await claude.sees(/^over/m);
  await expect
    .poll(async () => (await w.paneline('doctor', '--pane', claude.pane)).stdout)
    .toContain(', ended');
  await claude.shows('✅');
  w.tmux('select-window', '-t', 'api');
  await expect.poll(w.status).toEqual([]);
});

test('claude agents shows its most urgent job, and claude attach the one that it opens', async () => {
  const { w, model, claude } = await start({
    command: 'claude agents',
    ready: /agents|sessions/i,
    evidence: 'files',
  });
  const send = async (task) =>
    (await w.run('claude', ['--bg', '--name', task, task], { cwd: w.path('project') })).stdout;
  const before = gate();
  model.script('the docs', { text: 'The docs are written.', before });
  const [id] = (await send('write the docs')).match(/\b[0-9a-f]{8}\b/);
  await claude.shows('🔄');
  model.script(TASK, bash('touch made'));
  await send(TASK);
  await w.barHas('🔐 1:api: Bash touch made');
  const attached = await new Client(w, 'docs').launch(`claude attach ${id}`, 'write the docs');
  await attached.shows('🔄');
  before.open();
  await attached.has({ state: 'done', progress: 'The docs are written.' });
  expect(w.screen.badge('api')).toBe('🔐');
});

test.each([
  ['python', `python3 -c 'import subprocess; subprocess.run(["claude", "--safe-mode"])'`],
  ['a script of its own name', 'sh ~/shims/claude'],
  ['no TMUX variable', 'env -u TMUX -u TMUX_PANE claude'],
  ['what another Claude Code left in the environment', 'CLAUDECODE=1 CLAUDE_PID=1 TMUX_PANE=%0 claude'],
  ...(HAS_PROC ? [['a link of another name', '~/shims/cc --safe-mode']] : []),
])('started with %s, a turn is done', async (_, command) => {
  const prepare = (box) => {
    box.write('shims/claude', 'claude --safe-mode; true');
    symlinkSync(`${box.bin}/claude`, box.path('shims/cc'));
  };
  const { w, claude, ask } = await start({ command, prepare, evidence: null });
  await ask();
  await claude.shows('✅');
  expect(await w.status()).toHaveLength(1);
});

test.runIf(HAS_PROC)('two sandboxes with the same pids each have their own badge and summary', async () => {
  const command = 'bwrap --dev-bind / / --unshare-pid --proc /proc claude';
  const { w, model, claude, ask } = await start({ command });
  const other = await new Client(w, 'docs').launch(command, '❯');
  model.script('the docs', bash('touch made'));
  await other.submit('write the docs');
  await other.shows('🔐');
  await ask();
  await claude.has({ state: 'done', goal: 'Repair the login flow', progress: 'Tests pass.' });
  expect(w.screen.badge('docs')).toBe('🔐');
  await other.pressUntil('Enter', () => w.exists('project/made'));
  await other.shows('✅');
});

test("under a project's own statusLine the context is in tokens, and doctor says why", async () => {
  const prepare = (box) =>
    box.write('project/.claude/settings.json', { statusLine: { type: 'command', command: 'echo mine' } });
  const { w, claude, ask } = await start({ prepare });
  await ask();
  await claude.has({ state: 'done', contextTokens: 100_000 });
  expect(await doctor(w)).toContain('has a statusLine of its own');
});
