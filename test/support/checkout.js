import { execFileSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { ROOT, which } from './sandbox.js';

const ask = (command, ...args) => execFileSync(command, args, { cwd: ROOT, encoding: 'utf8' }).trim();

/** What a user would clone: the working tree's files, unbuilt, in a repository of their own. */
export function freshCheckout(box, name = 'checkout') {
  const files = ask('git', 'ls-files', '--cached', '--others', '--exclude-standard').split('\n');
  for (const file of files.filter((each) => existsSync(join(ROOT, each))))
    cpSync(join(ROOT, file), box.path(join(name, file)));
  const { cwd, git } = box.repository(name);
  git('add', '.');
  git('commit', '-m', 'Release');
  return cwd;
}

/** Gives the sandbox npm, with the developer's registry and cache but no credentials. */
export function addNpm(box) {
  box.script('npm', `exec '${which('npm')}' "$@"`);
  const settings = ['cache', 'registry', 'cafile']
    .map((name) => [name, ask('npm', 'config', 'get', name)])
    .filter(([, value]) => value !== 'null');
  const lines = [
    ...settings,
    ['prefix', box.path('global')],
    ['prefer-offline', true],
    ['audit', false],
    ['update-notifier', false],
  ];
  box.write('.npmrc', lines.map((line) => line.join('=')).join('\n'));
}

export async function npm(box, args, cwd = box.home) {
  const result = await box.run('npm', args, { cwd });
  expect(result, result.stderr).toMatchObject({ exitCode: 0 });
  return result.stdout;
}
