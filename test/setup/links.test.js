import { constants, copyFileSync, cpSync, mkdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { stableNodePath, stablePackagePath } from '../../src/setup/stable-path.ts';
import { ROOT } from '../support/sandbox.js';
import { sandbox } from '../support/world.js';

const NODE_LINK = '.local/share/paneline/node';
const APP_LINK = '.local/share/paneline/app';

function link(box, name, target) {
  mkdirSync(dirname(box.path(name)), { recursive: true });
  rmSync(box.path(name), { force: true });
  symlinkSync(box.path(target), box.path(name));
}

function withPath(box, folder) {
  vi.stubEnv('PATH', box.path(folder));
  onTestFinished(() => vi.unstubAllEnvs());
}

test.each([
  ['homebrew/Cellar/node/23.1.0_1', 'homebrew/opt/node'],
  ['.linuxbrew/Cellar/node@22/22.11.0', '.linuxbrew/opt/node@22'],
  ['snap/node/9876', 'snap/node/current'],
  ['fnm/node-versions/v22.11.0/installation', 'fnm/aliases/default'],
  ['mise/installs/node/22.11.0', 'mise/installs/node/22'],
  ['nix/store/abc-nodejs-22.11.0', '.nix-profile'],
])('the Node in %s is recorded by %s, but only while that is the same one', (versioned, stable) => {
  const box = sandbox();
  const real = box.write(`${versioned}/bin/node`, '');
  withPath(box, '.nix-profile/bin');
  link(box, stable, versioned);
  expect(stableNodePath(real)).toBe(box.path(`${stable}/bin/node`));
  box.write('another/bin/node', '');
  link(box, stable, 'another');
  expect(stableNodePath(real)).toBe(real);
});

test.each(['.local/state/fnm_multishells/123_456', 'shop/node_modules/node'])(
  '%s is not stable',
  (folder) => {
    const box = sandbox();
    const real = box.write('fnm/node-versions/v22.11.0/installation/bin/node', '');
    link(box, folder, 'fnm/node-versions/v22.11.0/installation');
    withPath(box, `${folder}/bin`);
    expect(stableNodePath(real)).toBe(real);
  },
);

test.each(['global/.pnpm', 'global/node_modules/.pnpm'])(
  'a package in %s is recorded without its version',
  (store) => {
    const box = sandbox();
    const real = dirname(box.write(`${store}/paneline@0.1.0/node_modules/paneline/package.json`, ''));
    link(box, 'global/node_modules/paneline', real);
    expect(stablePackagePath(real)).toBe(box.path('global/node_modules/paneline'));
  },
);

test('setup replaces links to versioned paths, and doctor asks for that', async ({ skip }) => {
  const box = sandbox();
  const [node, app] = [
    box.write('brew/Cellar/node/23.1.0/bin/node', ''),
    box.path('brew/Cellar/paneline/0.1.0'),
  ];
  rmSync(node);
  copyFileSync(process.execPath, node, constants.COPYFILE_FICLONE);
  // A Node that finds its libraries by a relative path does not run from a copy.
  if ((await box.run(node, ['--version'])).failed) skip();
  cpSync(join(ROOT, 'dist'), join(app, 'dist'), { recursive: true });
  box.script('paneline', `exec ${node} ${app}/dist/paneline.cjs "$@"`);
  const targets = () => [NODE_LINK, APP_LINK].map((name) => readlinkSync(box.path(name)));
  await box.paneline('setup', '--yes');
  expect(targets()).toEqual([node, app]);

  link(box, 'brew/opt/node', 'brew/Cellar/node/23.1.0');
  link(box, 'brew/opt/paneline', app);
  expect((await box.paneline('doctor')).stdout).toContain('paneline/node leads to one version');
  await box.paneline('setup', '--yes');
  expect(targets()).toEqual(['brew/opt/node/bin/node', 'brew/opt/paneline'].map(box.path));
  expect((await box.paneline('setup', '--yes')).stdout).toContain('Nothing to change');
});
