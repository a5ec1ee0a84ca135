// What the first release stored and wired must go on working, with no second setup.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { addNpm, freshCheckout, npm } from '../support/checkout.js';
import { startModel, summaryOf } from '../support/model.js';
import { ROOT } from '../support/sandbox.js';
import { world } from '../support/world.js';

const FIRST_RELEASE = 'a8e7b77';
const ORIGINALS = {
  '.claude/settings.json': '\ufeff{\r\n\t"statusLine": {"type": "command", "command": "echo mine"}\r\n}',
  '.gemini/settings.json': '// mine\n{ "theme": "dark" }\n',
  '.config/opencode/tui.json': '{ "plugin": ["theirs",], }',
  '.config/paneline/config.toml': '[bar]\nlayout = "split"\n',
};

async function pack(box, checkout) {
  await npm(box, ['ci'], checkout);
  return `${checkout}/${(await npm(box, ['pack', '--silent'], checkout)).split('\n').at(-1)}`;
}

async function installFirstRelease(box) {
  for (const [name, text] of Object.entries(ORIGINALS)) box.write(name, text);
  mkdirSync(box.path('first'));
  const input = execFileSync('git', ['archive', FIRST_RELEASE], { cwd: ROOT, maxBuffer: 1 << 28 });
  await box.run('tar', ['-xf', '-', '-C', 'first'], { input });
  addNpm(box);
  await npm(box, ['install', '-g', await pack(box, box.path('first'))]);
  box.script('paneline', 'exec "$HOME/global/bin/paneline" "$@"');
}

test('an upgrade in place keeps the badge, the summaries and the original files', {
  timeout: 400_000,
}, async () => {
  const model = await startModel();
  // The first release's setup loads the bar only into the default server.
  const w = await world({ socketName: 'default', env: model.env, prepare: installFirstRelease });
  const tarball = await pack(w, freshCheckout(w));
  const [api, web] = [await w.agent('api'), await w.agent('web')];
  const earlier = api.session;
  const open = async (session, source) => {
    await api.hook('SessionEnd');
    api.newSession(session);
    await api.hook('SessionStart', { source });
  };
  w.tmux('select-window', '-t', 'api');
  await api.finish();
  await w.barHas('Repair the login flow');
  await open(undefined, 'clear');
  await web.ask();
  await w.shows('web', '🔐');

  const [old] = w.services();
  await npm(w, ['install', '-g', tarball]);
  await expect.poll(() => w.services().filter((pid) => pid !== old)).toHaveLength(1);
  expect(await w.paneline('doctor')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('with 2 agents'),
  });
  await w.shows('web', '🔐');
  await web.toolsRan();
  await w.shows('web', '');
  await open(earlier, 'resume');
  await w.barHas('Repair the login flow. Tests pass.');
  model.summarize = () => summaryOf({ progress: 'After the upgrade.' });
  await api.finish('More');
  await w.barHas('Repair the login flow. After the upgrade.');
  expect((await api.context(5)).stdout).toBe('mine');
  w.screen.keys('C-b', 'A');
  await expect.poll(w.screen.screen).toContain('Enter go');
  w.screen.keys('Escape');

  expect(await w.paneline('uninstall', '--yes')).toMatchObject({ exitCode: 0 });
  for (const [name, text] of Object.entries(ORIGINALS)) expect(w.read(name)).toBe(text);
  expect(w.read('.tmux.conf')).toBe('set -g mouse on\nset -g escape-time 0\n\n');
  await expect
    .poll(() => [w.services(), w.exists(w.live), w.exists('.local/state/paneline')])
    .toEqual([[], false, false]);
});
