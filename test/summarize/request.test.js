import { appendFileSync, truncateSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readAnswer, settleGoal } from '../../src/summarize/answer.ts';
import { linesBackwards } from '../../src/summarize/backwards.ts';
import { ENTRY_KINDS } from '../../src/summarize/conversation.ts';
import { buildPrompt } from '../../src/summarize/prompt.ts';
import { SEED } from '../support/arbitraries.js';
import { fixture } from '../support/fixtures.js';
import { sandbox } from '../support/world.js';

const line = (type, content, more) =>
  `${JSON.stringify({ type, message: { role: type, content }, ...more })}\n`;
const toolResult = (content) => line('user', [{ type: 'tool_result', content }]);

async function dryRun(box, path) {
  const { stdout, stderr } = await box.run('node', [
    '--max-old-space-size=128',
    box.path(`${box.bin}/paneline`),
    'summarize',
    '--dry-run',
    path,
  ]);
  expect(stderr).toBe('');
  return JSON.parse(stdout.split('\n').at(-1)).conversation;
}

test.each([
  ['claude-input-kinds', ['[Image #1] what is this', expect.stringMatching(/^log line 0 /), '/greet Ada']],
  ['claude-prompt-queued', ['run slow', 'also do this', 'long story', 'and then this']],
  ['claude-compact-auto', ['say hello', 'say hello', 'fill up']],
  ['claude-background-shell', ['start build']],
  ['claude-stop-blocked', ['say hello']],
  ['claude-api-429', ['please fail']],
  ['codex', ['Fix the login bug #plain', 'Make a file #tool']],
  ['gemini', ['Fix the login bug #plain', 'Make a file #tool', 'Make a file #tool']],
])('%s gives only what the user typed and the agent said', async (name, typed) => {
  const conversation = await dryRun(sandbox(), fixture(`transcripts/${name}.jsonl`));
  expect(conversation.flatMap(({ user }) => user ?? [])).toEqual(typed);
  expect(JSON.stringify(conversation)).not.toMatch(/<[a-z_-]+[ >]|API Error/);
});

test('the request is found behind many tool rounds and a 15 MB line, in a gigabyte file with a torn end', async () => {
  const box = sandbox();
  const path = box.write('big.jsonl', '');
  truncateSync(path, 1 << 30);
  const round =
    line('assistant', [{ type: 'text', text: 'Looking.' }]) + toolResult('secret output '.repeat(500));
  const request = line('user', [
    { type: 'text', text: '<system-reminder>injected</system-reminder>' },
    { type: 'text', text: 'Fix the bug' },
  ]);
  appendFileSync(
    path,
    `\n${request}${round.repeat(2000)}${toolResult('x'.repeat(15e6))}${line('user', 'a side task', { isSidechain: true })}{"type":"user","mess`,
  );
  expect(await dryRun(box, path)).toEqual([{ user: 'Fix the bug' }, { agent: 'Looking.' }]);
});

test('a transcript with a byte-order mark and CRLF reads like a clean one', async () => {
  const box = sandbox();
  const text = `\ufeff${line('user', 'Fix the bug')}${line('assistant', 'Fixed.')}`.replaceAll('\n', '\r\n');
  expect(await dryRun(box, box.write('t.jsonl', text))).toEqual([
    { user: 'Fix the bug' },
    { agent: 'Fixed.' },
  ]);
});

test('any split of a file reads the same', () => {
  const box = sandbox();
  const readsTheSame = (lines, chunk) => {
    const read = [
      ...linesBackwards(box.write('t', lines.join('\n')), Buffer.byteLength(lines.join('\n')), chunk),
    ]
      .map(String)
      .reverse();
    expect(read.join('\n')).toBe(lines.join('\n'));
  };
  fc.assert(
    fc.property(fc.array(fc.string({ unit: 'grapheme' })), fc.integer({ min: 1, max: 40 }), readsTheSame),
    { seed: SEED, numRuns: 200 },
  );
});

test('any conversation fits the limit, is well formed, and keeps the start of the first request', () => {
  const text = fc
    .tuple(fc.constantFrom('"', '\\', '日本', '👩‍💻', '\ud83d', 'word '), fc.nat(20_000))
    .map(([unit, count]) => `x ${unit.repeat(count)}`);
  const exchange = fc.record({ kind: fc.constantFrom(...ENTRY_KINDS), text });
  const fits = (request, replies, previous) => {
    const prompt = buildPrompt({
      entries: [{ kind: 'user', text: `REQUEST ${request}` }, ...replies],
      previous: { goal: previous, label: previous },
      branch: previous,
      finished: true,
    });
    expect(Buffer.byteLength(JSON.stringify(prompt))).toBeLessThan(3600);
    expect(prompt).toContain('REQUEST');
    expect(prompt).not.toMatch(/\\ud[89a-f]/);
  };
  fc.assert(fc.property(text, fc.array(exchange), text, fits), { seed: SEED, numRuns: 40 });
});

test('a secret shows in no part, wherever the middle of a long text is cut out', () => {
  const blank = (length) => ' '.repeat(length);
  for (let gap = 11_960; gap < 12_005; gap += 2) {
    const text = `a${blank(gap)}gsk_${'Zq8'.repeat(9)}${blank(30_000)}password: hunter2${blank(gap)}z`;
    expect(buildPrompt({ entries: [{ kind: 'user', text }], finished: true })).not.toMatch(/Zq|q8|er2|2 z/);
  }
});

const answer = (fields) =>
  JSON.stringify({ goal: 'New goal', progress: 'P', goalChanged: false, asksUser: false, ...fields });

const OLD = { goal: 'Old goal', label: 'old' };

test.each([
  ['a settled goal holds', OLD, {}, true, OLD],
  [
    'another task replaces it',
    OLD,
    { goalChanged: true },
    false,
    { goal: 'New goal', label: 'new', provisional: true },
  ],
  [
    'a provisional goal holds while the turn runs',
    { ...OLD, provisional: true },
    {},
    false,
    { ...OLD, provisional: true },
  ],
  [
    'it is worded anew when the turn ends',
    { ...OLD, provisional: true },
    {},
    true,
    { goal: 'New goal', label: 'new', provisional: false },
  ],
  ['a goal without a label takes one', { goal: 'Old goal' }, {}, true, { goal: 'Old goal', label: 'new' }],
  [
    'an answer without a label counts',
    OLD,
    { goalChanged: true, label: undefined },
    true,
    { goal: 'New goal', label: undefined },
  ],
  [
    'a long label is cut at a word',
    undefined,
    { label: '**billing** webhook retries' },
    true,
    { label: 'billing webhook' },
  ],
])('%s', (_, previous, fields, finished, expected) => {
  const text = `\`\`\`json\n${answer({ label: 'new', ...fields })}\n\`\`\``;
  expect(settleGoal(readAnswer(text), previous, finished)).toMatchObject(expected);
});

test.each([
  'Not logged in · Please run /login',
  '{"goal":',
  answer({ goal: "I can't help with that" }),
  answer({ goal: ' ' }),
])('%s is no summary', (text) => {
  expect(() => settleGoal(readAnswer(text), undefined, true)).toThrow(/the model/);
});
