import { chmodSync, chownSync, cpSync, linkSync, mkdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { replaceFile } from '../../src/system/write.ts';
import { ROOT, until } from '../support/sandbox.js';
import { sandbox } from '../support/world.js';
import { pretty, RECORD, SETTINGS, spellOutHome, THEIRS, TUI, tree } from './home.js';

const TMUX_CONF = 'set -g mouse on';
// Only the record can give these back: taking the entries out would leave other line breaks.
const ORIGINALS = { [SETTINGS]: '{ }', [TUI]: '{ }', '.tmux.conf': TMUX_CONF };
const LARGE = pretty({ ...THEIRS, notes: 'x'.repeat(9000) });
const SLOW = { timeout: 300_000 };

const contents = (box) => Object.keys(ORIGINALS).map(box.read);
const succeeds = async (box, command) =>
  expect(await box.paneline(command, '--yes')).toMatchObject({ exitCode: 0, stderr: '' });

function failing(box, command, fault, step) {
  const NODE_OPTIONS = `-r ${JSON.stringify(join(import.meta.dirname, 'failing-disk.cjs'))}`;
  return box.run('paneline', [command, '--yes'], { env: { FAULT: fault, STEP: `${step}`, NODE_OPTIONS } });
}

/** Returns a function that puts the home back as it is now. */
function checkpoint(box) {
  const copy = (from, to) => cpSync(from, to, { recursive: true, verbatimSymlinks: true });
  copy(box.home, join(box.dir, 'saved'));
  return () => {
    rmSync(box.home, { recursive: true });
    copy(join(box.dir, 'saved'), box.home);
  };
}

/** Runs a script in which mounts are private. Skips the test where the system has no such thing. */
async function withMounts(box, skip, script) {
  const unshare = ['--mount', ...(process.getuid() === 0 ? [] : ['--map-root-user'])];
  if ((await box.run('unshare', [...unshare, 'mount', '-t', 'tmpfs', 'trial', box.bin])).failed) skip();
  return box.run('unshare', [...unshare, 'sh', '-c', script]);
}

const STARTS = {
  'a first setup': ['setup', async () => {}],
  'a setup that renews an entry': ['setup', (box) => succeeds(box, 'setup').then(() => spellOutHome(box))],
  uninstall: ['uninstall', (box) => succeeds(box, 'setup')],
};

test.each(Object.keys(STARTS).flatMap((start) => ['full disk', 'kill'].map((fault) => [fault, start])))(
  'a %s at any step of %s leaves each file whole, and uninstall ends with the original bytes',
  SLOW,
  async (fault, start) => {
    const [command, prepare] = STARTS[start];
    const box = sandbox();
    for (const [name, text] of Object.entries(ORIGINALS)) box.write(name, text);
    const original = await tree(box);
    await prepare(box);
    const [reset, before] = [checkpoint(box), contents(box)];
    await succeeds(box, command);
    const after = contents(box);

    let step = 0;
    for (; ; step++) {
      reset();
      const result = await failing(box, command, fault, step);
      if (!result.failed) {
        expect(contents(box)).toEqual(after);
        break;
      }
      expect(result.stdout).not.toContain('Done');
      for (const [index, text] of contents(box).entries())
        expect([before[index], after[index]]).toContain(text);
      if (fault !== 'kill') {
        expect(result.stderr).toMatch(/could not write \/.*\/home\/.*: ENOSPC: no space left on device$/);
        expect(await tree(box)).not.toMatch(/\.(?:tmp|new)$/m);
      }
      if (command === 'setup' && fault === 'kill') {
        await succeeds(box, 'setup');
        expect(contents(box)).toEqual(after);
      }
      await succeeds(box, 'uninstall');
      expect(await tree(box), `step ${step}`).toBe(original);
    }
    expect(step).toBeGreaterThanOrEqual(8);
  },
);

test.each([
  ['setup', RECORD],
  ['uninstall', SETTINGS],
])('under a limit on file size, %s fails and names %s', async (command, name) => {
  const box = sandbox();
  box.write(SETTINGS, LARGE);
  const original = await tree(box);
  if (command === 'uninstall') await succeeds(box, 'setup');
  const before = box.read(SETTINGS);
  expect(await box.run('sh', ['-c', `ulimit -f 8; exec paneline ${command} --yes`])).toMatchObject({
    exitCode: 1,
    stderr: `paneline: could not write ${box.path(name)}: EFBIG: file too large`,
  });
  expect(box.read(SETTINGS)).toBe(before);
  await succeeds(box, 'uninstall');
  expect(await tree(box)).toBe(original);
});

test('on a disk with no room for the copy, the file stays whole and alone', async ({ skip }) => {
  const box = sandbox();
  box.write('original', LARGE);
  const script = `mkdir .claude && mount -t tmpfs -o size=16k small .claude && cp original ${SETTINGS} || exit
    paneline setup --yes >/dev/null; echo $?; ls -A .claude; cmp original ${SETTINGS}`;
  expect(await withMounts(box, skip, script)).toMatchObject({
    exitCode: 0,
    stdout: '1\nsettings.json',
    stderr: expect.stringContaining(`${box.path(SETTINGS)}: ENOSPC`),
  });
});

test.for([
  ['is a mount point', 'mount --bind "my dotfiles/tmux.conf" "my dotfiles/tmux.conf"'],
  [
    'is in a read-only folder',
    'mount --bind -r "my dotfiles" "my dotfiles"; mount --bind open "my dotfiles/tmux.conf"',
  ],
  ['has another hard link', 'ln "my dotfiles/tmux.conf" other'],
])(
  'a file that %s stays as it is, and setup prints the line to add',
  async ([obstacle, prepare], { skip }) => {
    const box = sandbox();
    box.write('open', TMUX_CONF);
    symlinkSync(box.write('my dotfiles/tmux.conf', TMUX_CONF), box.path('.tmux.conf'));
    const { stdout, exitCode } = await withMounts(box, skip, `set -e; ${prepare}; paneline setup --yes`);
    expect(stdout).toMatch(
      new RegExp(`~/.tmux.conf ${obstacle}, so[^]*\\+run-shell[^]*by hand: ~/.tmux.conf`),
    );
    expect([exitCode, box.read('.tmux.conf'), box.read('open')]).toEqual([0, TMUX_CONF, TMUX_CONF]);
  },
);

test.each([
  ['is read-only', (path) => chmodSync(path, 0o444), (path) => chmodSync(path, 0o644)],
  ['has another hard link', (path) => linkSync(path, `${path}.2`), (path) => rmSync(`${path}.2`)],
])('while a file %s, uninstall fails and keeps the record', async (obstacle, block, unblock) => {
  const box = sandbox();
  const path = box.write('.tmux.conf', TMUX_CONF);
  const original = await tree(box);
  await succeeds(box, 'setup');
  block(path);
  const { exitCode, stdout, stderr } = await box.paneline('uninstall', '--yes');
  expect([exitCode, box.exists(RECORD), box.exists(SETTINGS)]).toEqual([1, true, false]);
  expect(stderr).toContain(`${path} ${obstacle}`);
  expect(stdout).not.toMatch(/Done|Delete .*setup.json/);
  unblock(path);
  await succeeds(box, 'uninstall');
  expect(await tree(box)).toBe(original);
});

test.each([
  ['cut short', (box) => box.write(RECORD, box.read(RECORD).slice(0, 100))],
  ['of a later version', (box) => box.write(RECORD, { version: 2, files: {} })],
  ['unreadable', (box) => [rmSync(box.path(RECORD)), mkdirSync(box.path(RECORD))]],
])('a record that is %s stops setup and uninstall until it is moved away', async (_, spoil) => {
  const box = sandbox();
  box.write(SETTINGS, pretty(THEIRS));
  await succeeds(box, 'setup');
  spoil(box);
  box.write('.gemini/settings.json', '{}');
  const before = await tree(box);
  const reason = expect.stringContaining(`could not read ${box.path(RECORD)}`);
  for (const command of ['setup', 'uninstall'])
    expect(await box.paneline(command, '--yes')).toMatchObject({ exitCode: 1, stderr: reason });
  expect(await tree(box)).toBe(before);
  expect((await box.paneline('doctor')).stdout).toEqual(reason);
  rmSync(box.path(RECORD), { recursive: true });
  await succeeds(box, 'uninstall');
  expect(box.read(SETTINGS)).toBe(pretty(THEIRS));
});

test.each(['setup', 'uninstall'])('a change that is saved while %s asks is kept', async (command) => {
  const box = sandbox();
  box.write(SETTINGS, pretty(THEIRS));
  if (command === 'uninstall') await succeeds(box, 'setup');
  const asking = box.run('paneline', [command], { input: undefined });
  let shown = '';
  asking.stdout.on('data', (chunk) => {
    shown += chunk;
  });
  await until(() => shown.includes('[y/N]'));
  box.write(SETTINGS, box.read(SETTINGS).replace('opus', 'sonnet'));
  asking.stdin.end('y\n');
  expect(await asking).toMatchObject({ exitCode: 0 });
  expect(box.read(SETTINGS).includes('paneline')).toBe(command === 'setup');
  await succeeds(box, 'uninstall');
  expect(box.read(SETTINGS)).toBe(pretty({ ...THEIRS, model: 'sonnet' }));
});

test('a change that is saved while the copy is written is kept', async () => {
  const box = sandbox();
  const path = box.write(SETTINGS, '{}');
  const saver = box.write(
    'saver.cjs',
    `const fs = require('node:fs');
    const { fsyncSync } = fs;
    fs.fsyncSync = (file) => [fs.writeFileSync(${JSON.stringify(path)}, '{"new":1}'), fsyncSync(file)];`,
  );
  expect(
    await box.run('paneline', ['setup', '--yes'], { env: { NODE_OPTIONS: `-r ${saver}` } }),
  ).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining(`${path}: another program has just changed it`),
  });
  await succeeds(box, 'uninstall');
  expect(box.read(SETTINGS)).toBe('{"new":1}');
});

test.runIf(process.getuid() === 0)("root keeps a file's owner, and a mode that the umask would cut", () => {
  const path = sandbox().write('file', 'old');
  chownSync(path, 1234, 2345);
  chmodSync(path, 0o666);
  replaceFile(path, Buffer.from('new'), {});
  expect(statSync(path)).toMatchObject({ uid: 1234, gid: 2345, mode: 0o100666 });
});

test.each([
  ['a loop of links', 'settings.json', 'ELOOP'],
  ["a link to another agent's file", '../.gemini/settings.json', 'are one file'],
])('%s is refused, and nothing changes', async (_, target, reason) => {
  const box = sandbox();
  for (const folder of ['.claude', '.gemini']) mkdirSync(box.path(folder));
  symlinkSync(target, box.path(SETTINGS));
  const before = await tree(box);
  const { exitCode, stderr } = await box.paneline('setup', '--yes');
  expect([exitCode, await tree(box)]).toEqual([1, before]);
  expect(stderr).toMatch(new RegExp(`${box.path(SETTINGS)}.*${reason}`));
});

test('a file that was set up by one path gets its bytes back when another leads to it too', async () => {
  const box = sandbox();
  box.write(SETTINGS, '{ }');
  symlinkSync('.claude', box.path('work'));
  await box.run('paneline', ['setup', '--yes'], { env: { CLAUDE_CONFIG_DIR: box.path('work') } });
  await succeeds(box, 'uninstall');
  expect(box.read(SETTINGS)).toBe('{ }');
});

test("uninstall deletes neither the user's settings nor a clone where the XDG folders overlap", async () => {
  const box = sandbox();
  for (const name of ['CONFIG', 'STATE']) box.env[`XDG_${name}_HOME`] = box.path('xdg');
  box.write('xdg/paneline/config.toml', '# mine');
  const clone = box.path('.local/share/paneline/app');
  cpSync(join(ROOT, 'dist'), join(clone, 'dist'), { recursive: true });
  box.script('paneline', `exec node ${clone}/dist/paneline.cjs "$@"`);
  const original = await tree(box);
  await succeeds(box, 'setup');
  box.write('xdg/paneline/summaries/one', '');
  await succeeds(box, 'uninstall');
  expect(await tree(box)).toBe(original);
});
