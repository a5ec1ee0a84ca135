// What can be tried of macOS's ways on any system: no /proc, and another shell as sh.
import { spawnSync } from 'node:child_process';
import { copyFileSync, cpSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, which } from '../support/sandbox.js';
import { world } from '../support/world.js';

const NO_MODEL = '[summary]\nbackend = "none"';

const withShell = (shell) => (box) => {
  for (const folder of ['dist', 'sh'])
    cpSync(join(ROOT, folder), box.path(`package/${folder}`), { recursive: true });
  for (const name of readdirSync(box.path('package/sh'))) {
    box.write(`package/sh/${name}.real`, box.read(`package/sh/${name}`));
    box.write(`package/sh/${name}`, `exec ${shell} "$0.real" "$@"`);
  }
  box.script('paneline', 'exec node "$HOME/package/dist/paneline.cjs" "$@"');
  box.write('.claude/settings.json', { statusLine: { type: 'command', command: 'cat' } });
};

test.for(['bash --posix', 'busybox sh'])(
  'with ps in place of /proc and %s as sh, an agent is followed from its start to its end',
  async (shell, { skip }) => {
    if (spawnSync(shell.split(' ')[0], ['--help']).error) skip(`needs ${shell}`);
    const w = await world({ hasProc: false, prepare: withShell(shell), settings: NO_MODEL });
    const agent = await w.agent('api', { cwd: w.repository('shop', 'topic').cwd });
    w.tmux('select-window', '-t', 'api');
    await agent.prompt();
    await w.shows('api', '🔄');
    expect((await agent.statusLine({ context_window: { used_percentage: 41 } })).stdout).toMatch(
      /^\{"session_id.*41\}\}$/,
    );
    await w.barHas('topic │ 41% ctx');
    const [service] = w.services();
    process.kill(service);
    await expect.poll(() => w.services().filter((pid) => pid !== service)).toHaveLength(1);
    w.tmux('send-keys', '-t', agent.pane, 'C-z');
    await w.shows('api', '');
    w.type(agent.pane, 'fg');
    await w.shows('api', '🔄');
    process.kill(agent.pid, 'SIGKILL');
    await w.shows('api', '');
  },
);

test('while an agent is blocked, ps is not asked at all, and a change of time zone changes nothing', async () => {
  // The zone file stands in for the system's, which applies unless TZ is set.
  const prepare = (box) =>
    box.script(
      'ps',
      `echo "$*" >>${box.dir}/ps.log; export TZ="\${TZ:-$(cat ${box.dir}/zone)}"; exec ${which('ps')} "$@"`,
    );
  const w = await world({ hasProc: false, prepare, settings: NO_MODEL });
  w.write(`${w.dir}/zone`, 'AAA-2');
  const agent = await w.agent('api');
  await agent.ask();
  await Promise.all([agent.settled, w.shows('api', '🔐')]);
  w.write(`${w.dir}/zone`, 'BBB+7');
  // Another program in its pane has the service read its start time again.
  w.tmux('send-keys', '-t', agent.pane, 'C-z');
  await w.shows('api', '');
  w.type(agent.pane, 'fg');
  await w.shows('api', '🔐');
  const other = await w.agent('web');
  await other.prompt();
  const callsOverADialog = async () => {
    w.write(`${w.dir}/ps.log`, '');
    for (const [text, glyph] of [
      ['Go on? [y/N] ', '🔐'],
      ['\r\nYes.', '🔄'],
    ]) {
      other.print(text);
      await w.shows('web', glyph);
    }
    return w.read(`${w.dir}/ps.log`);
  };
  await expect.poll(callsOverADialog, { timeout: 30_000 }).toBe('');
  expect(w.screen.badge('api')).toBe('🔐');
});

test('Claude Code is found by a program that is named after its version', async () => {
  const w = await world({ hasProc: false });
  const program = w.path('.local/share/claude/versions/2.1.358');
  mkdirSync(join(program, '..'), { recursive: true });
  copyFileSync(which('bash'), program);
  const pane = w.window('api');
  w.type(pane, `'${program}' -c 'printf "\\033]2;started\\007"; read line'`);
  await expect.poll(() => w.statusOf(pane)).toMatchObject({ agent: 'claude', evidence: 'screen' });
});
