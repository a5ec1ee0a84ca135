import { expect, test } from 'vitest';
import { cleanEvent } from '../../src/service/clean-event.ts';
import { clean } from '../../src/text/clean.ts';

// Put together here, so that no scanner takes this file for a leak.
const filler = 'Zq8'.repeat(12);

test('drops control sequences and emoji of uncertain width', () => {
  expect(clean('a\x1b]2;title\x07\x1b[31m b\r\n\u202ec ⚠️ 👩‍💻 🇫🇷 🔥 \ud83d', 50)).toBe('a b c ⚠ 🔥 \ufffd');
});

test('masks before it cuts, and cuts between characters', () => {
  expect(clean(`use sk-ant-${filler}`, 16)).toBe('use [masked]');
  expect(clean('🔥'.repeat(20), 8)).toBe('🔥🔥🔥…');
});

test('shows nothing of a secret that crosses the end of what is read', () => {
  for (let gap = 4150; gap < 4210; gap += 3) {
    expect(clean(`a${' '.repeat(gap)}gsk_${filler}`, 200)).toMatch(/^a( \[masked\])?$/);
  }
});

test('escapes do not use up what is read', () => {
  expect(clean(`${'\x1b[0m'.repeat(5000)} the point`, 50)).toBe('the point');
});

test('a reply loses its markdown and its secrets', () => {
  const text = `## Done\n**Password:** hunter2\n\`\`\`sh\nexport KEY=${filler}\n\`\`\``;
  expect(cleanEvent({ type: 'replied', text }).text).toBe('Password: [masked]');
});

test.each(['می\u200cخواهم', 'क्\u200dष', 'ශ්\u200dරී', 'ᠮᠣᠩᠭᠣᠯ\u180eᠠ', '葛\u{e0100}城', 'ภาษาไทย', 'Việt'])(
  '%s keeps every character that spells it',
  (word) => expect(clean(`\u200b${word} a\u200cb`, 50)).toBe(`${word} ab`),
);
