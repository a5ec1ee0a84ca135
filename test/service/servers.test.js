import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { which } from '../support/sandbox.js';
import { expectBarAndKeys } from '../support/scenes.js';
import { ScriptedAgent } from '../support/scripted-agent.js';
import { sandbox, world } from '../support/world.js';

async function expectWholeBar(box) {
  const screen = await box.attach();
  await expect.poll(() => screen.rows()).toEqual([expect.stringContaining('0:home'), '']);
  await expectBarAndKeys(box, screen);
}

test.each([
  ['the default socket', 'default'],
  ['a comma and a space in its socket', 'a, b'],
  ['a socket path near the limit', 's'.repeat(75)],
])('a server with %s gets the whole bar', async (_, socketName) => {
  const box = sandbox({ socketName });
  await box.paneline('setup', '--yes');
  box.startTmux();
  await expectWholeBar(box);
  expect(await box.paneline('doctor')).toMatchObject({ exitCode: 0 });
});

test('a server whose PATH has neither tmux nor Node, and that lacks the XDG variables, gets the whole bar', async () => {
  const box = sandbox();
  const shells = { XDG_DATA_HOME: box.path('data'), XDG_STATE_HOME: box.path('state') };
  await box.run('paneline', ['setup', '--yes'], { env: shells });
  // The system's own tmux must not be what makes it work.
  box.script('tmux', `echo used >>${box.dir}/used; exec ${which('tmux')} "$@"`);
  const bare = join(box.dir, 'bare');
  mkdirSync(bare);
  for (const name of ['sh', 'sleep', 'clear']) symlinkSync(which(name), join(bare, name));
  await box.run(which('tmux'), ['-u', '-S', box.socket, 'new-session', '-d', '-s', 'main', '-n', 'home'], {
    env: { PATH: bare },
  });
  await expect.poll(() => box.read(`${box.dir}/used`)).toContain('used');
  await expectWholeBar(box);
  expect([box.exists('state/paneline/servers'), box.exists('.local')]).toEqual([true, false]);
});

test('a PATH of 19 kB works', async () => {
  const box = sandbox();
  const folders = Array.from({ length: 190 }, (_, index) => box.path(`${'p'.repeat(80)}${index}`));
  for (const folder of folders) mkdirSync(folder);
  box.env.PATH = `${folders.join(':')}:${box.env.PATH}`;
  await box.paneline('setup', '--yes');
  box.startTmux();
  await expectWholeBar(box);
});

test('doctor names a relative socket path as the cause, and hooks write nothing', async () => {
  const box = sandbox();
  await box.paneline('setup', '--yes');
  box.socket = box.path('x');
  box.tmuxOn('./x', ['new-session', '-d', '-s', 'main', 'sh']);
  box.type('%0', 'paneline signal done; paneline doctor >report; echo ended $?');
  await expect.poll(() => box.capture('%0')).toContain('ended 1');
  expect(box.read('report')).toContain('relative socket path');
  expect(box.exists('x.paneline')).toBe(false);
});

test('outside tmux, status and doctor cover every server, and setup leaves one with another config alone', async () => {
  const w = await world();
  await (await w.agent('api')).ask();
  const second = sandbox({ socketName: 'play', env: { HOME: w.home } });
  second.home = w.home;
  second.startTmux();
  await (await ScriptedAgent.start(second, 'web')).prompt();
  await expect.poll(w.status).toMatchObject([
    { pane: '%1', state: 'permission', socket: w.socket },
    { pane: '%1', state: 'working', socket: second.socket },
  ]);
  expect((await w.paneline('status')).stdout).toMatch(/\[work\] +main:1 api[\s\S]*\[play\] +main:1 web/);
  expect((await w.paneline('doctor')).stdout.match(/The service answers/g)).toHaveLength(2);
  const inside = await w.run('paneline', ['status', '--json'], { env: w.paneEnv('%0') });
  expect(JSON.parse(inside.stdout)).toHaveLength(1);

  const other = sandbox();
  other.tmux('-f', '/dev/null', 'new-session', '-d');
  await other.paneline('setup', '--yes');
  expect(readdirSync(join(other.socket, '..'))).toEqual(['work']);
});
