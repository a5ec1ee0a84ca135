import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AbridgedJson } from '../../src/ipc/abridge.ts';
import { SEED, splitAt } from '../support/arbitraries.js';

function abridge(value, cuts = []) {
  const json = new AbridgedJson();
  for (const chunk of splitAt(Buffer.from(JSON.stringify(value)), cuts)) json.add(chunk);
  return json.text();
}

test('a long string is cut to a valid start, whatever it holds and however it arrives', () => {
  const unit = fc.string({
    unit: fc.constantFrom('"', '\\', '\x01', '\n', 'u', '日', '🔥'),
    minLength: 1,
    maxLength: 5,
  });
  const keepsTheRest = (text, after, cuts) => {
    const long = text.repeat(300_000 / text.length);
    const parsed = JSON.parse(abridge({ long, after }, cuts));
    expect(JSON.stringify(parsed.after)).toBe(JSON.stringify(after));
    expect(parsed.long.length).toBeLessThan(long.length);
    expect(long.startsWith(parsed.long.replace(/\ufffd$/, ''))).toBe(true);
  };
  fc.assert(fc.property(unit, fc.jsonValue(), fc.array(fc.nat()), keepsTheRest), { seed: SEED, numRuns: 30 });
});

test('a payload that is too large even without its long texts is refused', () => {
  expect(abridge(Array(200).fill('x'.repeat(200_000)))).toBeUndefined();
});
