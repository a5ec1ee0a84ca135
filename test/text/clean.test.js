import { expect, test } from 'vitest';
import { clean } from '../../src/text/clean.ts';
import { mask } from '../../src/text/mask.ts';

// Put together here, so that no scanner takes this file for a leak.
const filler = 'Zq8'.repeat(12);

test.each([
  [`key sk-ant-api03-${filler} here`, 'key [masked] here'],
  [`ghp_${filler}`, '[masked]'],
  [`github_pat_11${filler}`, '[masked]'],
  [`AKIA${'Q7'.repeat(8)}`, '[masked]'],
  [`xoxb-12-${filler}`, '[masked]'],
  [`eyJ${filler}.eyJ${filler}.${filler}`, '[masked]'],
  [`-----BEGIN RSA PRIVATE KEY-----\nabc\n-----END RSA PRIVATE KEY----- then`, '[masked] then'],
  ['postgres://app:hunter2@db/shop', 'postgres://app:[masked]@db/shop'],
  ['Authorization: Bearer abc123def456', 'Authorization: Bearer [masked]'],
  ['DB_PASSWORD=hunter2 npm start', 'DB_PASSWORD=[masked] npm start'],
  ['{"api_key": "two words"}', '{"api_key": [masked]}'],
  ['my password is hunter2!', 'my password is [masked]'],
  ['curl -u me:hunter2 x', 'curl -u me:[masked] x'],
  ['SECRET_KEY_BASE=9f8e7d6c', 'SECRET_KEY_BASE=[masked]'],
  ['**Password:** Tr0ub4dor3', '**Password:** [masked]'],
  ['**API key**: 9f8e7d6c', '**API key**: [masked]'],
  ['my API key:\n9f8e7d6c', 'my API key:\n[masked]'],
  ['postgres://app:aB3/x9Kq+z@db/x', 'postgres://app:[masked]@db/x'],
  [`https://${'9f8e'.repeat(10)}@git.example.com/a`, 'https://[masked]@git.example.com/a'],
  ['{\\"password\\": \\"hunter2\\"}', '{\\"password\\": [masked]}'],
  ["'password' => 'hunter2'", "'password' => [masked]"],
  ['const apiKey: string = "hunter2"', 'const apiKey: string = [masked]'],
  ['deploy --token abcd1234', 'deploy --token [masked]'],
])('masks %s', (text, masked) => {
  expect(mask(text)).toBe(masked);
});

test.each([
  'the token is expired, so add bearer authentication',
  'http://localhost:3000/@me and token == other',
  'commit 9e7770e1c2d3a4b5c6d7e8f9a0b1c2d3e4f5a6b7',
  'src/components/billing/webhooks/RetryQueueHandler/index.ts',
  'task-queue-worker-for-billing-webhooks and npm_config_cache',
])('leaves alone: %s', (text) => {
  expect(mask(text)).toBe(text);
});

test('drops control sequences and emoji of uncertain width', () => {
  expect(clean('a\x1b]2;title\x07\x1b[31m b\r\n\u202ec ⚠️ 👩‍💻 🇫🇷 🔥 \ud83d', 50)).toBe('a b c 🔥 \ufffd');
});

test('masks before it cuts, and cuts between characters', () => {
  expect(clean(`use sk-ant-${filler}`, 16)).toBe('use [masked]');
  expect(clean('🔥'.repeat(20), 8)).toBe('🔥🔥🔥…');
});
