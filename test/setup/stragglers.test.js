// What is still under way at uninstall must not bring the service back.
import { expect, test } from 'vitest';
import { ROOT, which } from '../support/sandbox.js';
import { world } from '../support/world.js';

async function expectNothingLeft(w) {
  for (const scope of ['-g', '-s']) expect(w.tmux('show-options', scope)).not.toContain('paneline');
  expect(w.exists(w.live)).toBe(false);
  await expect.poll(() => w.processes(/paneline/)).toEqual([]);
}

test("uninstall ends the readers of watched panes, and leaves the user's own pipe", async () => {
  const w = await world();
  const [watched, logged] = [w.window('job'), w.window('logged')];
  w.tmux('pipe-pane', '-t', logged, 'cat >/dev/null');
  w.type(watched, `paneline watch; printf '\\033]7501;state=working\\007'`);
  await w.shows('job', '🔄');
  await w.paneline('uninstall', '--yes');
  expect([watched, logged].map((pane) => w.format(pane, '#{pane_pipe}'))).toEqual(['0', '1']);
  await expect.poll(() => w.processes(/watch-pipe/)).toEqual([]);
  await expectNothingLeft(w);
});

test('a badge that is on its way to a slow tmux does not stay', async () => {
  const slowly = `case "$*" in *'source-file -')
    batch=$(cat); case $batch in *migrate*) touch ~/held; sleep 2; held=1 ;; esac
    printf '%s\\n' "$batch" | '${which('tmux')}' "$@"; [ -z "$held" ] || touch ~/arrived; exit
  esac; exec '${which('tmux')}' "$@"`;
  const w = await world({ prepare: (box) => box.script('tmux', slowly) });
  await (await w.agent('api')).ask();
  await expect.poll(() => w.exists('held')).toBe(true);
  await w.paneline('uninstall', '--yes');
  await expect.poll(() => w.exists('arrived')).toBe(true);
  await expectNothingLeft(w);
});

test.each([
  ['a hook that began before the link went', '.local/share/paneline/app/sh/forward', ['claude', '1']],
  ['a result whose sender last saw the service run', `${ROOT}/sh/forward`, ['note', '-', 'no-wake']],
])('%s is dropped', async (_, path, args) => {
  const w = await world();
  await w.paneline('uninstall', '--yes');
  const forward = ['-c', w.read(`${ROOT}/sh/forward`), w.path(path), ...args];
  const result = await w.run('/bin/sh', forward, { input: '{}', env: w.paneEnv('%0') });
  expect(result).toMatchObject({ exitCode: 0, stdout: '', stderr: '' });
  await expectNothingLeft(w);
});
