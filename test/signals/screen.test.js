import { expect, test } from 'vitest';
import { isOutput } from '../../src/signals/screen.ts';

test('typing is not output, and a spinner or a new line is', () => {
  expect(isOutput(['│ > fi   │'], ['│ > fix  │'])).toBe(false);
  expect(isOutput(['> fix it'], ['> fix'])).toBe(false);
  expect(isOutput(['⠋ 3s'], ['⠙ 3s'])).toBe(true);
  expect(isOutput(['a', 'b'], ['b', 'c'])).toBe(true);
  expect(isOutput(['a', ''], ['a', 'b'])).toBe(true);
  expect(isOutput(['a'], ['a', 'b'])).toBe(true);
});
