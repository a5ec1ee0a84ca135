import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { StartWatch } from '../../src/service/sources/start-watch.ts';
import { startPipeline } from '../support/pipeline.js';

const screenOf = (name) => readFileSync(new URL(`../fixtures/screens/${name}.txt`, import.meta.url), 'utf8');

test('a dialog that comes ten seconds after the input box blocks a starting agent', () => {
  const { store, launch, wait } = startPipeline();
  const { pane } = launch(['codex']);
  pane.screen = '\n› Ask Codex to do anything\n\n  ? for shortcuts';
  wait(10_000);
  expect(store.all()).toMatchObject([{ state: 'idle' }]);
  pane.screen = screenOf('codex-hooks');
  wait(1500);
  expect(store.all()).toMatchObject([{ state: 'permission' }]);
});

test('without /proc, a pane is searched again after its agent has left, although it looks the same', () => {
  let round;
  const outside = {
    processes: { readsAreFree: false },
    pollAppearances: (_, onRound) => {
      round = () => onRound(new Map([['%1', { command: 'claude', program: '1,7 claude', output: '9,0' }]]));
      return new Promise(() => {});
    },
  };
  const watch = new StartWatch(outside, { isFilled: () => false, onStart: () => {} });
  const isSearchedAfter = (step) => {
    step();
    return watch.takeSuspicion('%1');
  };
  watch.check();
  expect([round, round, round].map(isSearchedAfter).at(-1)).toBe(false);
  expect([() => watch.suspect('%1'), round].map(isSearchedAfter)).toEqual([true, true]);
});
