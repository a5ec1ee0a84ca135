import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { addNpm, freshCheckout, npm } from '../support/checkout.js';
import { startModel } from '../support/model.js';
import { sandbox, world } from '../support/world.js';

const SLOW = 300_000;

test.each([
  [
    'npm pack',
    async (box, checkout) => {
      await npm(box, ['ci'], checkout);
      await npm(box, ['pack', '--pack-destination', box.home], checkout);
      await npm(box, ['install', '-g', `./paneline-${version}.tgz`]);
    },
  ],
  ['a git URL', (box, checkout) => npm(box, ['install', '-g', `git+file://${checkout}`])],
])('installed from %s, it does its main job', { timeout: SLOW }, async (_, install) => {
  const model = await startModel();
  const prepare = async (box) => {
    const checkout = freshCheckout(box);
    addNpm(box);
    await install(box, checkout);
    rmSync(checkout, { recursive: true });
    box.script('paneline', 'exec "$HOME/global/bin/paneline" "$@"');
  };
  const w = await world({ env: model.env, prepare });
  const agent = await w.agent('api', { cwd: w.repository('shop', 'topic').cwd });
  await agent.finish();
  await w.shows('api', '✅');
  w.tmux('select-window', '-t', 'api');
  await w.barHas(/Repair the login flow\. Tests pass\.[\s\S]*topic/);
});

test('run as TPM runs it, paneline.tmux builds the package and loads the bar', {
  timeout: SLOW,
}, async () => {
  const box = sandbox();
  const checkout = freshCheckout(box, '.tmux/plugins/paneline');
  addNpm(box);
  box.write('.tmux.conf', `run-shell '${checkout}/paneline.tmux >/dev/null 2>&1'`);
  box.startTmux();
  const screen = await box.attach();
  await expect.poll(() => screen.rows(), { timeout: SLOW }).toEqual([expect.stringContaining('0:home'), '']);
  box.type('%0', `${checkout}/dist/paneline.cjs signal done`);
  await expect.poll(() => screen.badge('home')).toBe('✅');
});

test('a build that fails under TPM is reported on the screen', async () => {
  const box = sandbox();
  const checkout = freshCheckout(box);
  box.script('npm', 'exit 1');
  box.startTmux();
  const screen = await box.attach();
  box.tmux('run-shell', `${checkout}/paneline.tmux`);
  await expect.poll(screen.bar).toContain('the build failed; see');
});
