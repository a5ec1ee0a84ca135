import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { KNOWN_DIALOGS } from '../../src/hooks/agents.ts';
import { visibleDialog as dialogAmong, isOutput } from '../../src/signals/screen.ts';
import { fixture } from '../support/fixtures.js';

const visibleDialog = (lines) => dialogAmong(lines, KNOWN_DIALOGS);

describe.each(['codex', 'opencode', 'gemini'])('%s', (agent) => {
  test.each([
    ['approval', 'permission'],
    ['question', 'question'],
    ['done', undefined],
    ['denied', undefined],
  ])('the %s screen shows %s', (screen, kind) => {
    expect(visibleDialog(readFileSync(fixture(`screens/${agent}-${screen}.txt`), 'utf8').split('\n'))).toBe(
      kind,
    );
  });
});

test('a yes-or-no prompt counts only while it is the last line', () => {
  expect(visibleDialog(['Apply changes? [y/N] '])).toBe('permission');
  expect(visibleDialog(['Apply changes? [y/N] y', 'Applied.'])).toBeUndefined();
});

test('an echoed prompt that starts like an option is no dialog', () => {
  expect(visibleDialog(['❯ 1. Yes, use Postgres 2. no cache', '● Understood.'])).toBeUndefined();
  expect(visibleDialog(['  1. Yes', '❯ 2. No'])).toBe('permission');
});

test('typing is not output, and a spinner or a new line is', () => {
  expect(isOutput(['│ > fi   │'], ['│ > fix  │'])).toBe(false);
  expect(isOutput(['> fix it'], ['> fix'])).toBe(false);
  expect(isOutput(['⠋ 3s'], ['⠙ 3s'])).toBe(true);
  expect(isOutput(['a', 'b'], ['b', 'c'])).toBe(true);
});
