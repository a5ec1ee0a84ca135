import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/sandbox.js';
import { sandbox } from '../support/world.js';

const COMMAND = 'src/cli/main.ts';
const PLUGIN = 'src/hooks/opencode/extension.ts';

/** Builds a project whose `importer` uses one package, which has these files. */
async function buildWith(files, importer = COMMAND) {
  const box = sandbox();
  for (const entry of [COMMAND, PLUGIN]) box.write(entry, entry === importer ? "import 'library';" : '');
  const manifest = { name: 'library', version: '1.2.3', license: 'MIT', author: 'Ada' };
  const library = { 'package.json': manifest, 'index.js': 'console.log(1);', ...files };
  for (const [name, content] of Object.entries(library)) box.write(`node_modules/library/${name}`, content);
  return { box, result: await box.run('node', [join(ROOT, 'scripts/build.js')]) };
}

test.each([
  ['no licence file', {}, COMMAND],
  ['an empty licence file', { LICENSE: ' \n' }, COMMAND],
  ['only a notice', { NOTICE: 'By Ada.' }, COMMAND],
  ['no licence file, in the OpenCode plugin,', {}, PLUGIN],
])('a package with %s fails the build', async (_, files, importer) => {
  const { result } = await buildWith(files, importer);
  expect(result.exitCode).toBe(1);
  expect(result.stderr).toContain('library is bundled but has no licence text');
});

test('a vendored copy that is not listed fails the build', async () => {
  const { result } = await buildWith({
    LICENSE: 'Terms.',
    'index.js': "import './vendor/other.js';",
    'vendor/other.js': 'console.log(2);',
  });
  expect(result.exitCode).toBe(1);
  expect(result.stderr).toContain('library/vendor/other.js is bundled but has no licence text');
});

test.each([COMMAND, PLUGIN])('a package that %s uses is listed with all its texts', async (importer) => {
  const files = { LICENSE: 'Terms.', 'LICENSE-OLD': 'Old terms.', NOTICE: 'By Ada.' };
  const { box, result } = await buildWith(files, importer);
  expect(result.exitCode, result.stderr).toBe(0);
  expect(box.read('dist/LICENSES.txt')).toBe('library (MIT)\n\nTerms.\n\nOld terms.\n\nBy Ada.\n');
  expect(JSON.parse(box.read('dist/bundled-packages.json'))).toEqual([{ name: 'library', version: '1.2.3' }]);
});

test.each([
  ['standardwebhooks (MIT)', 'Copyright (c) Standard Webhooks\n\nPermission is hereby granted'],
  ['qs, inside @anthropic-ai/sdk (BSD-3-Clause)', 'Copyright (c) 2014, Nathan LaFreniere'],
  ['partial-json-parser, inside @anthropic-ai/sdk (ISC)', 'Copyright (c) gov\n\nPermission to use'],
  ['normalize-url, inside parse-url (MIT)', 'Copyright (c) Sindre Sorhus\n\nPermission is hereby granted'],
])('the real build credits %s', (heading, credit) => {
  const [, below] = readFileSync(join(ROOT, 'dist/LICENSES.txt'), 'utf8').split(heading);
  expect(below?.slice(0, 300)).toContain(credit);
});
