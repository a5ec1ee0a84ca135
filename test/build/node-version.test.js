import { join } from 'node:path';
import { minVersion, satisfies } from 'semver';
import { expect, test } from 'vitest';
import { engines } from '../../package.json';
import lock from '../../package-lock.json';
import { ROOT } from '../support/sandbox.js';
import { sandbox } from '../support/world.js';

const IN_NODE_20 = ['[1].toSorted()', "'a'.toWellFormed()", '/a/v.unicodeSets', 'fetch', 'structuredClone'];
const NOT_IN_NODE_20 = [
  'Object.groupBy',
  'Map.groupBy',
  'Promise.withResolvers',
  'Array.fromAsync',
  'new Set().union',
  'new ArrayBuffer(1).transfer',
  'name',
  'window',
];

test('the type check allows only what Node 20 has', async () => {
  const box = sandbox();
  const uses = [...IN_NODE_20, ...NOT_IN_NODE_20];
  box.write('uses.ts', uses.map((use) => `console.log(${use});`).join('\n'));
  box.write('tsconfig.json', {
    extends: join(ROOT, 'tsconfig.json'),
    compilerOptions: { typeRoots: [join(ROOT, 'node_modules/@types')] },
    // With src, because the types of a library that it imports can bring in the browser's.
    include: ['uses.ts', join(ROOT, 'src')],
  });
  const { stdout } = await box.run(join(ROOT, 'node_modules/.bin/tsc'), []);
  const refused = [...stdout.matchAll(/^uses\.ts\((\d+),/gm)].map(([, line]) => uses[line - 1]);
  expect(refused).toEqual(NOT_IN_NODE_20);
});

test('every locked package accepts the oldest Node that is supported', () => {
  const oldest = minVersion(engines.node);
  const refusing = Object.entries(lock.packages).filter(
    ([, locked]) => !satisfies(oldest, locked.engines?.node ?? '*'),
  );
  expect(refusing).toEqual([]);
});
