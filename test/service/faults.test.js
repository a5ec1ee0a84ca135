import {
  appendFileSync,
  chmodSync,
  cpSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { isAlive, ROOT } from '../support/sandbox.js';
import { workingAndWaiting } from '../support/scenes.js';
import { ScriptedAgent } from '../support/scripted-agent.js';
import { sandbox } from '../support/world.js';

const SILENT = { exitCode: 0, stdout: '', stderr: '' };

async function start(options) {
  const { w, api, web } = await workingAndWaiting(options);
  // sh/serve too, which would start the service again.
  const supervisor = () => w.processes(/^\/bin\/sh \S+sh\/serve( \d+)?$/);
  const kill = async (pids = [...supervisor(), ...w.services()]) => {
    await w.run('/bin/sh', ['-c', `kill -9 ${pids.join(' ')}`]);
    await expect.poll(async () => (await w.run('ps', ['-o', 'pid=', '-p', pids.join()])).stdout).toBe('');
  };
  const hasOneService = () => expect.poll(() => w.services().length).toBe(1);
  return { w, api, web, kill, hasOneService };
}

test('a killed service starts again by itself', async () => {
  const { w, web, kill } = await start();
  await kill(w.services());
  process.kill(web.pid, 'SIGKILL');
  await w.shows('web', '');
  await w.shows('api', '🔄');
});

test('killed with its supervisor, it claims no state, and the next event brings it all back', async () => {
  const { w, api, kill, hasOneService } = await start();
  await kill();
  await expect.poll(w.screen.bar).not.toMatch(/🔄|🔐/);
  await api.stop();
  await w.shows('api', '✅');
  await w.shows('web', '🔐');
  expect(await w.statusOf(api.pane)).toMatchObject({ goal: 'The first task' });
  await hasOneService();
});

test('a service killed in the middle of events loses none that the next event does not mend', async () => {
  const { w, api, kill, hasOneService } = await start();
  for (let round = 0; round < 4; round++) {
    await Promise.all([api.ask(`step ${round}`), kill(w.services()), api.context(round + 1)]);
    await expect.poll(() => api.context(50).then(() => w.screen.bar())).toMatch(/api 🔐/);
    await expect.poll(() => w.statusOf(api.pane)).toMatchObject({ detail: `Bash step ${round}` });
  }
  await hasOneService();
});

test('fifty hooks at once start one service, even when its supervisor and folder are gone too', async () => {
  const { w, api, kill, hasOneService } = await start();
  await kill([...w.processes(/sh\/serve/), ...w.services()]);
  rmSync(w.live, { recursive: true });
  await Promise.all(Array.from({ length: 50 }, () => api.ask()));
  await w.shows('api', '🔐');
  await w.shows('web', '');
  await hasOneService();
});

test('a deleted folder comes back, with the state', async () => {
  const { w, api, hasOneService } = await start();
  // The service may be writing there, or making the folder again.
  renameSync(w.live, `${w.live}-gone`);
  await api.stop();
  await w.shows('api', '✅');
  await expect.poll(async () => (await w.status()).length).toBe(2);
  await hasOneService();
});

test('the service ends with its server, and a new server that reuses pane ids shows nothing stale', async () => {
  const { w } = await start();
  const [server, service] = [Number(w.format('api', '#{pid}')), w.services()[0]];
  process.kill(service, 'SIGSTOP');
  w.tmux('kill-server');
  await expect.poll(() => isAlive(server)).toBe(false);
  w.startTmux();
  for (const name of ['api', 'web']) w.window(name);
  w.screen = await w.attach();
  await (await w.agent('new')).stop();
  process.kill(service, 'SIGCONT');
  await expect.poll(() => isAlive(service)).toBe(false);
  await w.shows('new', '✅');
  expect((await w.status()).map(({ pane }) => pane)).toEqual(['%3']);
  w.tmux('kill-server');
  await expect.poll(() => [w.services(), w.exists(w.live)]).toEqual([[], false]);
});

test('two servers with one home keep apart', async () => {
  const { w } = await start();
  const second = sandbox({ env: { HOME: w.home } });
  second.home = w.home;
  second.startTmux();
  const screen = await second.attach();
  await (await ScriptedAgent.start(second, 'api')).stop();
  await expect.poll(() => screen.badge('api')).toBe('✅');
  expect(w.screen.badge('api')).toBe('🔄');
  await w.paneline('uninstall', '--yes');
  await expect.poll(() => screen.badge('api')).toBe('');
});

test('an upgrade restarts the service with its state, and a removal takes the bar away', async () => {
  const prepare = (box) => {
    for (const folder of ['dist', 'sh'])
      cpSync(join(ROOT, folder), box.path(`package/${folder}`), { recursive: true });
    box.script('paneline', 'exec node "$HOME/package/dist/paneline.cjs" "$@"');
  };
  const { w, api } = await start({ prepare });
  const [old] = w.services();
  appendFileSync(w.path('package/dist/paneline.cjs'), '\n');
  await expect.poll(() => w.services().filter((pid) => pid !== old).length).toBe(1);
  await api.stop();
  await w.shows('api', '✅');
  await w.shows('web', '🔐');

  rmSync(w.path('package'), { recursive: true });
  await api.stop();
  expect(await api.settled).toMatchObject([SILENT, SILENT]);
  await expect
    .poll(() => w.screen.rows(), { timeout: 30_000 })
    .toEqual(['', expect.stringMatching(/^\[main\] 0:home\* 1:api +2:web /)]);
});

test('after a sleep, what happened meanwhile shows', async () => {
  const { w, api, web } = await start();
  const [service] = w.services();
  process.kill(service, 'SIGSTOP');
  await api.stop();
  process.kill(web.pid, 'SIGKILL');
  // To the service, hours have passed.
  for (const name of readdirSync(join(w.live, 'inbox'))) utimesSync(join(w.live, 'inbox', name), 1e9, 1e9);
  process.kill(service, 'SIGCONT');
  await w.shows('api', '✅');
  await w.shows('web', '');
});

test('on a full disk hooks stay silent, and badges go on afterwards', async ({ skip }) => {
  const { w, api } = await start();
  const inbox = join(w.live, 'inbox');
  await expect.poll(() => readdirSync(inbox)).toEqual([]);
  if ((await w.run('mount', ['-t', 'tmpfs', '-o', 'size=8k', 'full', inbox])).failed)
    skip('needs the right to mount');
  onTestFinished(() => w.run('umount', [inbox]));
  await w.run('sh', ['-c', `cat /dev/zero >${inbox}/filler`]);
  await api.stop();
  expect(await api.settled).toMatchObject([SILENT, SILENT]);
  rmSync(join(inbox, 'filler'));
  await api.ask();
  await w.shows('api', '🔐');
});

test('payloads that are empty, torn, misshapen, deep or huge are dropped in silence, within a cap on memory', async () => {
  const { w, api } = await start();
  const stop = (fields) => api.payload({ hook_event_name: 'Stop', ...fields });
  const payloads = [
    ...['', stop().slice(0, 60), '[]', 'null', '\0\xff', '{"session_id":7,"hook_event_name":["Stop"]}'],
    `${'{"a":'.repeat(200_000)}1${'}'.repeat(200_000)}`,
    stop({ background_tasks: Array(250).fill('x'.repeat(2e5)) }),
  ];
  const commands = [
    ...api.settings.hooks.Stop[0].hooks.map(({ command }) => command),
    'paneline hook claude',
    'paneline statusline',
  ];
  api.env.NODE_OPTIONS = '--max-old-space-size=100';
  const [service] = w.services();
  for (const payload of payloads) {
    for (const result of await Promise.all(commands.map((command) => api.exec(command, payload))))
      expect(result).toMatchObject(SILENT);
  }
  expect(await api.exec('paneline hook nobody --what', '{}')).toMatchObject(SILENT);
  await api.hook('PermissionRequest', { tool_name: 'constructor', tool_input: 5, agent_id: {} });
  await expect.poll(() => w.statusOf(api.pane)).toMatchObject({ state: 'permission' });
  expect(w.screen.badge('web')).toBe('🔐');
  expect(w.services()).toEqual([service]);
  expect((await w.paneline('doctor')).stdout).toContain('dropped a payload');
});

test('with no Node the backlog stays bounded', async () => {
  const { w, api, kill } = await start();
  rmSync(w.path('.local/share/paneline/node'));
  w.script('node', 'exit 127');
  await kill();
  await w.shows('web', '');
  for (let index = 0; index < 1000; index++) w.write(join(w.live, 'inbox', `old${index}`), '');
  const count = readdirSync(join(w.live, 'inbox')).length;
  await api.ask();
  expect(readdirSync(join(w.live, 'inbox'))).toHaveLength(count);
});

test('the inbox is private, and a link planted in its place gets nothing', async () => {
  const { w, api, kill } = await start();
  expect(statSync(w.live).mode & 0o777).toBe(0o700);
  await kill();
  await w.shows('web', '');
  rmSync(w.live, { recursive: true });
  mkdirSync(w.path('planted/inbox'), { recursive: true });
  chmodSync(w.path('planted'), 0o777);
  symlinkSync(w.path('planted'), w.live);
  await api.prompt('A private matter');
  await api.settled;
  expect((await w.run('find', ['planted', '-type', 'f'])).stdout).toBe('');
});

test.runIf(process.getuid() === 0)(
  'another user can neither read nor feed the inbox, nor lend it a folder',
  async () => {
    const { w, api, kill } = await start();
    const stranger = { uid: 65534, gid: 65534, cwd: '/' };
    for (const folder of [w.dir, dirname(w.socket)]) chmodSync(folder, 0o777);
    for (const command of [
      `cat ${w.live}/snapshot.json`,
      `ls ${w.live}/inbox`,
      `echo 1 >>${w.live}/journal`,
    ]) {
      expect((await w.run('/bin/sh', ['-c', command], stranger)).stderr).toContain('Permission denied');
    }
    await kill();
    await w.shows('web', '');
    rmSync(w.live, { recursive: true });
    await w.run('/bin/mkdir', ['-p', '-m', '777', `${w.live}/inbox`], stranger);
    await api.ask('A private matter');
    expect((await w.run('grep', ['-r', 'private', w.live])).exitCode).toBe(1);
  },
);

test.runIf(process.platform === 'linux')('the service holds no credentials', async () => {
  const { w } = await start({ env: { ANTHROPIC_API_KEY: 'a-secret', GH_TOKEN: 'a-secret' } });
  const environment = w.read(`/proc/${w.services()[0]}/environ`);
  expect(environment).toContain('HOME=');
  expect(environment).not.toContain('a-secret');
});
