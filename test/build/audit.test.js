// The real npm, against a registry on loopback.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT, which } from '../support/sandbox.js';
import { sandbox } from '../support/world.js';

// `library` is bundled. `tool` is not, and neither are the older `library` that it uses and the `extra`.
const MANIFEST = { name: 'project', devDependencies: { library: '2.0.0', tool: '1.0.0' } };
const LOCKED = {
  '': MANIFEST,
  'node_modules/extra': { version: '1.0.0', dev: true },
  'node_modules/library': { version: '2.0.0', dev: true, dependencies: { extra: '1.0.0' } },
  'node_modules/tool': { version: '1.0.0', dev: true, dependencies: { library: '1.0.0' } },
  'node_modules/tool/node_modules/library': { version: '1.0.0', dev: true },
};

const advisory = (name, range) => ({
  [name]: [
    { id: 1, title: 'A hole', url: 'https://example.com/1', severity: 'low', vulnerable_versions: range },
  ],
});

function packument(name) {
  const versions = Object.entries(LOCKED)
    .filter(([folder]) => folder.endsWith(`/${name}`))
    .map(([, locked]) => [locked.version, { name, ...locked }]);
  return { name, versions: Object.fromEntries(versions) };
}

async function startRegistry(status, advisories) {
  const server = createServer((request, response) => {
    const isAudit = request.method === 'POST';
    response.writeHead(isAudit ? status : 200, { 'content-type': 'application/json' });
    response.end(JSON.stringify(isAudit ? advisories : packument(request.url.slice(1))));
  }).listen(0, '127.0.0.1');
  onTestFinished(() => server.close());
  await once(server, 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

async function audit({ status = 200, advisories = {}, env }) {
  const box = sandbox({ env });
  const registry = await startRegistry(status, advisories);
  box.script('npm', `exec '${which('npm')}' "$@"`);
  box.write('.npmrc', `registry=${registry}\nfetch-retries=0\nupdate-notifier=false`);
  box.write('project/package.json', MANIFEST);
  box.write('project/package-lock.json', { lockfileVersion: 3, packages: LOCKED });
  box.write('project/dist/bundled-packages.json', [{ name: 'library', version: '2.0.0' }]);
  return box.run('node', [join(ROOT, 'scripts/audit.js')], { cwd: box.path('project') });
}

test.each([
  ['by default', {}],
  ['when npm is set to ask nothing', { NODE_ENV: 'production', npm_config_offline: 'true' }],
])('an advisory against a bundled package fails %s', async (_, env) => {
  expect(await audit({ advisories: advisory('library', '<3.0.0'), env })).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('library@2.0.0 (low): A hole https://example.com/1'),
  });
});

test.each([
  ['a tool', advisory('tool', '*')],
  ['a version that only a tool uses', advisory('library', '<2.0.0')],
  ['a dependency that is left out of the bundle', advisory('extra', '*')],
])('an advisory against %s passes', async (_, advisories) => {
  expect(await audit({ advisories })).toMatchObject({
    exitCode: 0,
    stdout: 'No advisory against the 1 bundled packages.',
  });
});

test.each([404, 405])('a registry that answers %i is said to have no audit service', async (status) => {
  expect(await audit({ status })).toMatchObject({
    exitCode: 0,
    stdout: '',
    stderr: `NOT AUDITED: this registry has no audit service (HTTP ${status}).`,
  });
});

test('an audit service that is broken fails', async () => {
  expect(await audit({ status: 500 })).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('The audit failed: 500'),
  });
});
