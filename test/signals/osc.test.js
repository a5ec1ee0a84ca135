import fc from 'fast-check';
import { expect, test } from 'vitest';
import { OscReader } from '../../src/signals/osc.ts';
import { OscScanner } from '../../src/signals/osc-scanner.ts';
import { SEED, splitAt } from '../support/arbitraries.js';

function lastSignal(...bodies) {
  const reader = new OscReader();
  return bodies.map((body) => reader.read(body)).at(-1);
}

test.each([
  [['7501;state=working:app=codex'], { state: 'working', program: 'codex' }],
  [[`7501;state=blocked:kind=permission:msg=${btoa('Apply?')}`], { state: 'permission', text: 'Apply?' }],
  [['7501;state=blocked:kind=auth'], { state: 'question' }],
  [['7501;state=blocked:kind=question:id=a/b', '7501;state=working'], { state: 'question' }],
  [['7501;state=blocked:id=a/b', '7501;state=working', '7501;state=clear:id=a'], { state: 'working' }],
  [['7501;state=working', '7501;state=clear'], { state: 'clear' }],
  ...['done', 'stop', 'finished'].map((word) => [[`6969;${word}`], { state: 'done' }]),
  ...['await', 'input', 'ask', 'notify'].map((word) => [[`6969;${word}`], { state: 'question' }]),
  [['6969;permission'], { state: 'permission' }],
  [['133;D;2'], { state: 'done', text: 'exit status 2' }],
  [['9;Build finished'], { state: 'done', text: 'Build finished' }],
  [['777;notify;Agent;needs your permission'], { state: 'permission' }],
  [['9;4;1;40'], { state: 'working' }],
  [['9;4;1;40', '9;4;0'], { state: 'done' }],
  [['9;4;2'], { state: 'error' }],
  [['6970;m;1;1;1;1;s', '6970;m;100;20;3;4;s'], { tokens: 127 }],
])('%j', (bodies, signal) => {
  expect(lastSignal(...bodies)).toMatchObject(signal);
});

test.each(['7501;?', '6969;constructor', '133;A', '9;9;/home', '9;4;0', '2;title', '6970;m;x'])(
  '%s says nothing',
  (body) => {
    expect(lastSignal(body)).toBeUndefined();
  },
);

test('any split of a stream reads the same', () => {
  const piece = fc.constantFrom(
    '\x1b]9;héllo 日本\x07',
    '\x1b]133;D\x1b\\',
    '\x1bPtmux;\x1b\x1b]6969;done\x1b\x1b\\\x1b\\',
    '\x1b]',
    '\x1b',
    '\x07',
    '\\',
    'text',
    'x'.repeat(2100),
  );
  const scan = (chunks) => {
    const scanner = new OscScanner();
    return chunks.flatMap((chunk) => scanner.scan(chunk));
  };
  expect(scan([Buffer.from('a\x1b]9;é\x07b\x1b]133;D\x1b\\')])).toEqual(['9;é', '133;D']);
  const readsTheSame = (pieces, cuts) => {
    const bytes = Buffer.from(pieces.join(''));
    expect(scan(splitAt(bytes, cuts))).toEqual(scan([bytes]));
  };
  fc.assert(fc.property(fc.array(piece), fc.array(fc.nat(), { maxLength: 30, size: 'max' }), readsTheSame), {
    seed: SEED,
    numRuns: 1000,
  });
});
