// The rules of docs/architecture.md that neither the linter nor the type checker can hold.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { AGENTS } from '../src/hooks/agents.ts';
import { ROOT } from './support/sandbox.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const sources = readdirSync(join(ROOT, 'src'), { recursive: true }).filter((path) => path.endsWith('.ts'));
const scripts = readdirSync(join(ROOT, 'sh'))
  .map((name) => read(`sh/${name}`))
  .join('\n');

test('nothing outside src/hooks names an agent', () => {
  // claude-haiku is a model, and pi the prefix of some ids.
  const anyAgent = new RegExp(`\\b(?:${AGENTS.map(({ name }) => name).join('|')})(?![a-z]|-haiku| pm )`, 'i');
  expect(sources.filter((path) => !path.startsWith('hooks/') && anyAgent.test(read(`src/${path}`)))).toEqual(
    [],
  );
  expect(scripts).not.toMatch(anyAgent);
});

test.each([
  ['options', /@_paneline_(\w+)/g, 'src/tmux/options.ts'],
  ['runtime files', /\$dir"?\/([\w-]+)/g, 'src/ipc/runtime-files.ts'],
])('the %s that the scripts name are in their list', (_, pattern, list) => {
  const names = [...scripts.matchAll(pattern)].map(([, name]) => name);
  expect(names.length).toBeGreaterThan(0);
  expect(names.filter((name) => !read(list).includes(`| '${name}'`))).toEqual([]);
});

test('the files that docs/architecture.md names exist', () => {
  const paths = read('docs/architecture.md').match(/(?<=`)(?:src|test|sh|scripts)\/[\w./-]+(?=`)/g);
  expect(paths.filter((path) => !path.includes('NAME') && !existsSync(join(ROOT, path)))).toEqual([]);
});
