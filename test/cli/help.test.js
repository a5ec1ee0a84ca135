import { expect, test } from 'vitest';
import { STATES } from '../../src/state/states.ts';
import { sandbox, world } from '../support/world.js';

test('help lists the states, the keys and the short flags', async () => {
  const box = sandbox();
  const { stdout } = await box.paneline('--help');
  for (const state of STATES) expect(stdout).toMatch(new RegExp(`^ +${state} `, 'm'));
  expect(stdout).toMatch(/-y, --yes[\s\S]*permission +🔐[\s\S]*prefix a[\s\S]*prefix A/);
  expect(stdout.split('\n').filter((line) => line.length > 80)).toEqual([]);
  expect((await box.paneline('help', 'status')).stdout).toContain('-f, --follow');
  expect((await box.paneline('signal', '-h')).stdout).toContain('STATE is one of: permission');
});

test('inside tmux, help shows the keys that are bound and the glyphs that are set', async () => {
  const w = await world({ tmuxConf: 'bind a send-prefix', settings: '[glyphs]\nset = "ascii"' });
  const { stdout } = await w.run('paneline', ['help'], { env: w.paneEnv('%0') });
  expect(stdout).toMatch(/permission +![\s\S]*prefix N +Go/);
});
