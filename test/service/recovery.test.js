// The service comes back, mends its folder, and leaves a trace of whatever fails.
import { appendFileSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { isAlive, which } from '../support/sandbox.js';
import { workingAndWaiting } from '../support/scenes.js';

async function start(options) {
  const { w, api, web } = await workingAndWaiting(options);
  const restart = async (signal) => {
    const [old] = w.services();
    process.kill(old, signal);
    await expect.poll(() => w.services().filter((pid) => pid !== old)).toHaveLength(1);
  };
  return { w, api, web, restart };
}

function replaceNode(w, body) {
  rmSync(w.path('.local/share/paneline/node'));
  w.script('node', body);
}

const doctor = async (w) => {
  const { exitCode, stdout } = await w.run(process.execPath, [join(w.bin, 'paneline'), 'doctor']);
  return `exit ${exitCode}\n${stdout}`;
};

test('with no hook to wake it, the service comes back from any signal, any number of times', async () => {
  const { w, web, restart } = await start();
  for (const signal of ['SIGTERM', 'SIGHUP', 'SIGKILL', 'SIGSEGV', 'SIGUSR2', 'SIGKILL'])
    await restart(signal);
  await w.shows('web', '🔐');
  process.kill(web.pid, 'SIGKILL');
  await w.shows('web', '');
  expect(await doctor(w)).toMatch(/^exit 0[\s\S]*has started again.*exit status 137/);
});

test.each(['SIGTERM', 'SIGKILL'])('it comes back when %s also goes to its supervisor', async (signal) => {
  const { w, web } = await start();
  const old = [...w.processes(/^\/bin\/sh \S+sh\/serve( \d+)?$/), ...w.services()];
  for (const pid of old) process.kill(pid, signal);
  await expect.poll(() => w.services().filter((pid) => !old.includes(pid))).toHaveLength(1);
  await w.shows('web', '🔐');
  process.kill(web.pid, 'SIGKILL');
  await w.shows('web', '');
});

test('an exception is logged with its place in the source, and the service comes back', async () => {
  const { w, restart } = await start();
  const thrower = w.write('throw.cjs', "process.on('SIGUSR2', () => { throw new Error('planted'); })");
  replaceNode(w, `exec ${process.execPath} -r ${thrower} "$@"`);
  await restart('SIGKILL');
  await expect.poll(() => doctor(w)).toContain('The service answers');
  await restart('SIGUSR2');
  await w.shows('web', '🔐');
  expect(await doctor(w)).toMatch(/^exit 1[\s\S]*fault +An error at .*planted/);
});

test('while Node is broken no badge shows, doctor says why, and no text outlives the server', async () => {
  const { w, api } = await start();
  replaceNode(w, 'echo libicu is missing >&2; exit 127');
  process.kill(w.services()[0], 'SIGKILL');
  await w.shows('web', '');
  await api.prompt('A private matter');
  expect(await doctor(w)).toMatch(/^exit 1[\s\S]*not running.*libicu is missing/);
  w.tmux('kill-server');
  await expect.poll(() => w.exists(w.live)).toBe(false);
});

test('at logout, when everything gets SIGTERM, nothing stays', async () => {
  const { w } = await start();
  for (const pid of [Number(w.format('api', '#{pid}')), ...w.processes(/paneline/)])
    await w.run('kill', [`${pid}`]);
  await expect.poll(() => w.exists(w.live)).toBe(false);
});

test('when everything was killed outright, the next command removes what is left', async () => {
  const { w } = await start();
  const pids = [Number(w.format('api', '#{pid}')), ...w.processes(/paneline/)];
  for (const signal of ['STOP', 'KILL']) await w.run('/bin/sh', ['-c', `kill -${signal} ${pids.join(' ')}`]);
  await expect.poll(() => pids.some(isAlive)).toBe(false);
  expect(w.exists(`${w.live}/snapshot.json`)).toBe(true);
  expect(await w.status()).toEqual([]);
  expect(w.exists(w.live)).toBe(false);
});

test.each(['inbox', 'journal', 'snapshot.json', 'views.json', 'pid'])(
  'a deleted %s is mended',
  async (name) => {
    const { w, api } = await start();
    rmSync(join(w.live, name), { recursive: true });
    expect(await w.status()).toHaveLength(2);
    await api.stop();
    await w.shows('api', '✅');
    expect(await doctor(w)).toMatch(/^exit 0/);
  },
);

test('doctor fails for a service that is stopped, and names it', async () => {
  const { w } = await start();
  const [service] = w.services();
  process.kill(service, 'SIGSTOP');
  expect(await doctor(w)).toMatch(new RegExp(`^exit 1[^]*is stopped.*\\n +Fix: kill -CONT ${service}`));
});

test('doctor fails for a full disk, and names it', async ({ skip }) => {
  const { w } = await start();
  const inbox = join(w.live, 'inbox');
  await expect.poll(() => readdirSync(inbox)).toEqual([]);
  if ((await w.run('mount', ['-t', 'tmpfs', '-o', 'size=8k', 'full', inbox])).failed)
    skip('needs the right to mount');
  onTestFinished(() => w.run('umount', [inbox]));
  await w.run('sh', ['-c', `cat /dev/zero >${inbox}/filler`]);
  expect(await doctor(w)).toMatch(/^exit 1[\s\S]*no space left/);
});

test.each([1.8e18, 1.8e9, -1e18, 'now'])('a session file with the time %j harms no pane', async (time) => {
  const { w, api, web } = await start();
  w.write(`.claude/sessions/${api.pid}.json`, { status: 'waiting', statusUpdatedAt: time });
  await w.shows('api', '🔐');
  await web.stop();
  await w.shows('web', '✅');
  expect(Date.now() - Date.parse((await w.statusOf(api.pane)).since)).toBeLessThan(60_000);
});

test("a transcript's time in the far future, and a pipe among the session files, harm no pane", async () => {
  const { w, api, web } = await start();
  w.write(`.claude/sessions/${api.pid}.json`, { status: 'busy', parkedJobId: 'job' });
  await w.run('mkfifo', ['.claude/sessions/1.json']);
  const line = { type: 'assistant', isApiErrorMessage: true, timestamp: '+275760-09-13T00:00:00.000Z' };
  appendFileSync(api.transcript, `${JSON.stringify(line)}\n`);
  await web.stop();
  await w.shows('web', '✅');
  await api.ask();
  await w.shows('api', '🔐');
});

test.each([9, 60])('a payload of %i MB still changes the state', async (megabytes) => {
  const { w, api } = await start();
  const content = 'a "line"\n'.repeat((megabytes << 20) / 12);
  await api.hook('PermissionRequest', { tool_name: 'Write', tool_input: { content, file_path: 'big.txt' } });
  await w.barHas('🔐 2:web: Bash npm run migrate │ 🔐2');
  expect(await w.statusOf(api.pane)).toMatchObject({ detail: 'Write big.txt' });
  await api.exec(
    'paneline hook claude',
    api.payload({ last_assistant_message: content, hook_event_name: 'Stop' }),
  );
  await w.shows('api', '✅');
});

test('an alert that fails is reported, with a stack that leads to the source', async () => {
  const { w } = await start({
    settings: '[alerts]\nvia = ["command"]\ncommand = "exit 3"\ndelay_seconds = 0',
  });
  await expect
    .poll(() => doctor(w))
    .toMatch(/alert by command ended with exit status 3 \(src\/service\/\S+\.ts:\d+/);
});

test('PANELINE_DEBUG turns on a log that holds no text and no path', async () => {
  const { w, api } = await start();
  expect(w.exists(`${w.live}/debug.jsonl`)).toBe(false);
  api.env.PANELINE_DEBUG = '1';
  mkdirSync(w.path('secret'));
  api.cwd = w.path('secret');
  await api.finish('A secret plan', 'The secret is out.');
  await api.exec(api.settings.hooks.Stop[0].hooks[0].command, 'secret');
  await expect.poll(() => w.read(`${w.live}/debug.jsonl`)).toMatch(/"turnEnded"[\s\S]*"what":"error"/);
  expect(w.read(`${w.live}/debug.jsonl`)).not.toMatch(new RegExp(`secret|${w.dir}`));
  expect(await doctor(w)).toContain(`The debug log is ${w.live}/debug.jsonl`);
});

test('a new server on the socket of one that was killed keeps none of its text', async () => {
  const { w } = await start();
  const pids = [Number(w.format('api', '#{pid}')), ...w.processes(/paneline/)];
  for (const signal of ['STOP', 'KILL']) await w.run('/bin/sh', ['-c', `kill -${signal} ${pids.join(' ')}`]);
  await expect.poll(() => pids.some(isAlive)).toBe(false);
  w.startTmux();
  await expect
    .poll(async () => (await w.run('grep', ['-rlE', 'migrate|first task', w.live])).stdout)
    .toBe('');
});

test('when a new server takes over a deleted socket, the old service leaves it alone', async () => {
  const { w } = await start();
  const [server, service] = [Number(w.format('api', '#{pid}')), w.services()[0]];
  onTestFinished(() => process.kill(server));
  rmSync(w.socket);
  w.startTmux();
  w.screen = await w.attach();
  await expect.poll(() => isAlive(service)).toBe(false);
  await (await w.agent('new')).ask();
  await w.shows('new', '🔐');
});

test('the service waits out a package that is away for a moment', async () => {
  const { w } = await start();
  const link = w.path('.local/share/paneline/app');
  renameSync(link, `${link}.away`);
  process.kill(w.services()[0]);
  await w.shows('web', '');
  renameSync(`${link}.away`, link);
  await w.shows('web', '🔐');
});

test('uninstall takes the bar and the text away by itself when the service cannot', async () => {
  const { w, api } = await start();
  replaceNode(w, 'exit 127');
  process.kill(w.services()[0], 'SIGKILL');
  await w.shows('web', '');
  await api.prompt('A private matter');
  await w.run(process.execPath, [join(w.bin, 'paneline'), 'uninstall', '--yes']);
  await expect.poll(() => w.screen.rows()).toEqual(['', expect.stringMatching(/^\[main\] 0:home\*/)]);
  expect(w.exists(w.live)).toBe(false);
});

test('doctor works in a folder that has been deleted', async () => {
  const { w } = await start();
  expect(await w.run('sh', ['-c', 'mkdir q; cd q; rmdir ../q; paneline doctor'])).toMatchObject({
    exitCode: 0,
  });
});

test('a tmux that is slow while the service starts causes no fault', async () => {
  const slowly = `case "$*" in *'source-file -') sleep 0.3 ;; esac; exec '${which('tmux')}' "$@"`;
  const { w } = await start({ prepare: (box) => box.script('tmux', slowly) });
  expect(w.read(`${w.live}/faults.jsonl`)).toBe('');
});
