import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { programOf } from '../../src/hooks/program.ts';
import { processes } from '../../src/system/process/processes.ts';
import { psTable } from '../../src/system/process/ps.ts';
import { sandbox } from '../support/world.js';

// The second is what macOS uses.
describe.each([
  ["this system's table", processes],
  ['the table from ps', psTable],
])('%s', (_, table) => {
  test('follows a process from its start through a suspension to its end', async () => {
    const child = spawn('sleep', ['600'], { env: { PATH: '/usr/bin:/bin' } });
    onTestFinished(() => child.kill('SIGKILL'));
    await expect.poll(() => table.read(child.pid)).toMatchObject({ parent: process.pid, suspended: false });
    const { started } = table.read(child.pid);
    expect(table.argumentsOf(child.pid).slice(0, 2)).toEqual(['sleep', '600']);
    expect(table.childrenOf(process.pid)).toContain(child.pid);
    child.kill('SIGSTOP');
    await expect.poll(() => table.read(child.pid)).toMatchObject({ suspended: true, started });
    child.kill('SIGKILL');
    await once(child, 'exit');
    await expect.poll(() => table.read(child.pid)).toBeUndefined();
  });
});

test.each([
  [['/opt/bin/claude', '--resume'], 'claude'],
  [['node', '--max-old-space-size=1', '/opt/bin/gemini'], 'gemini'],
  [['npm exec @openai/codex'], 'npm'],
  [['/opt/aider/versions/1.2.3'], 'aider'],
  [['vim', 'claude'], 'vim'],
  [['node', 'server.js', 'codex'], 'server'],
])('%j runs %s', (args, name) => {
  expect(programOf(args)).toBe(name);
});

test('ps tells a program and its script apart, in folders with spaces', async () => {
  const box = sandbox();
  const program = box.path('Application Support/node');
  const script = box.write('Application Support/my tools/gemini', 'setInterval(() => {}, 1000)');
  symlinkSync(process.execPath, program);
  const child = spawn(program, [script, 'fix it'], { env: {} });
  onTestFinished(() => child.kill('SIGKILL'));
  await expect.poll(() => psTable.argumentsOf(child.pid)).toEqual([program, script, 'fix', 'it']);
});
