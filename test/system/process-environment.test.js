import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { variableNamesOf } from '../../src/system/process/environment.ts';
import { HAS_PROC } from '../../src/system/process/running.ts';

test.each([...new Set([HAS_PROC, false])])('names are read, with /proc: %s', async (hasProc) => {
  const env = { FIRST: 'two words', EMPTY: '', LONG: 'x'.repeat(20_000), LAST: 'a=b' };
  const child = spawn(process.execPath, ['-e', 'console.log(); process.stdin.resume()', 'ARGUMENT=1'], {
    env,
  });
  await once(child.stdout, 'data');
  expect(variableNamesOf(child.pid, hasProc)).toEqual(['FIRST', 'LONG', 'LAST']);
  child.stdin.end();
  await once(child, 'exit');
  expect(variableNamesOf(child.pid, hasProc)).toBeUndefined();
});
