import { readdirSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { checkGitHub } from '../../src/doctor/github.ts';
import { readCheckout } from '../../src/repo/branch.ts';
import { githubDir } from '../../src/repo/cache.ts';
import { pull } from '../support/github.js';
import { which } from '../support/sandbox.js';
import { sendJson, serve } from '../support/server.js';
import { startClone, urlOf } from './clone.js';

async function start() {
  const clone = await startClone();
  clone.git('checkout', '-b', 'feature');
  clone.github.pulls['acme/shop'] = [pull(1)];
  const before = process.cwd();
  async function doctor() {
    process.chdir(clone.cwd);
    const findings = await checkGitHub(clone.settings).finally(() => process.chdir(before));
    return findings.map(({ level, text }) => `${level} ${text}`).join('\n');
  }
  return { ...clone, doctor };
}

test.each([
  [403, 'Resource protected by organization SAML enforcement'],
  [403, 'The organization has an IP allow list enabled'],
  [451, 'Repository access blocked'],
])('%i "%s" pauses only that repository, and doctor says so', async (status, message) => {
  const { box, github, pr, wait, doctor } = await start();
  const { cwd } = box.repository('vault', 'feature', urlOf('corp/vault'));
  github.refuse['corp/vault'] = (response) => sendJson(response, { message }, status);
  expect(await pr(cwd)).toBeUndefined();
  expect(await pr(cwd)).toBeUndefined();
  expect(github.requests).toHaveLength(1);
  expect(await pr()).toMatchObject({ number: 1 });
  expect(await doctor()).toMatch(new RegExp(`corp/vault refused.*only that repository.*${message}`));

  github.refuse = {};
  wait(40);
  expect(await pr(cwd)).toBe(null);
  expect(await doctor()).not.toContain('corp/vault');
});

test('a bad token pauses only the panes that have it', async () => {
  const { github, pr, doctor } = await start();
  vi.stubEnv('GH_TOKEN', 'expired-token');
  github.fail = (response) => sendJson(response, { message: 'Bad credentials' }, 401);
  await pr();
  github.fail = undefined;
  expect(await pr()).toBeUndefined();
  expect(await doctor()).toContain('fault github.com refused the token');
  vi.stubEnv('GH_TOKEN', 'public-token');
  expect(await pr()).toMatchObject({ number: 1 });
  expect(await doctor()).toMatch(/^ok .*\nnote In a pane with another token.*Bad credentials$/);
});

test('neither a redirect nor a link to the next page leads to another host', async () => {
  const { github, pr, wait, doctor } = await start();
  const other = await serve((_, response) => sendJson(response, []));
  Object.assign(github, { linkHost: other.url, pageSize: 1 });
  github.runs.push({ status: 'completed', conclusion: 'failure' });
  expect(await pr()).toMatchObject({ checks: 'failing' });
  github.fail = (response) => sendJson(response, {}, 301, { location: `${other.url}/repos/acme/shop/pulls` });
  wait(20);
  expect(await pr()).toMatchObject({ checks: 'failing' });
  expect(other.requests).toEqual([]);
  expect(await doctor()).toContain('redirects to another host');
});

test.each(['{', 'null', '{"pausedUntil":"soon","responses":7,"pr":{"number":{}}}'])(
  'cache files that hold %s count as absent',
  async (text) => {
    const { pr } = await start();
    await pr();
    for (const name of readdirSync(githubDir())) writeFileSync(join(githubDir(), name), text);
    expect(await pr()).toMatchObject({ number: 1 });
  },
);

test('a folder that is no repository is quiet in any language, and other failures of git are not', async () => {
  const { box, cwd, doctor } = await start();
  const git = realpathSync(which('git'));
  expect(await readCheckout(box.home)).toBeUndefined();
  expect(await readCheckout(box.path('shop/gone'))).toBeUndefined();

  box.script('git', `GIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec '${git}' "$@"`);
  await expect(readCheckout(cwd)).rejects.toThrow('dubious ownership');
  expect(await doctor()).toContain('dubious ownership');

  box.script('git', 'echo "Schwerwiegend: Kein Git-Repository" >&2; exit 128');
  expect(await readCheckout(box.home)).toBeUndefined();

  box.script('git', 'exec sleep 60');
  await expect(readCheckout(cwd)).rejects.toThrow(/timeout/);

  vi.stubEnv('PATH', box.home);
  await expect(readCheckout(cwd)).rejects.toThrow('ENOENT');
  vi.stubEnv('PATH', box.env.PATH);
});
