import { expect, test } from 'vitest';
import { describeStep } from '../../src/hooks/steps.ts';
import { fitLabel, labelOfBranch, labelOfTitle } from '../../src/text/prose/label.ts';
import { plainLine } from '../../src/text/prose/markdown.ts';
import { fromRoot, withFileNames } from '../../src/text/prose/paths.ts';
import { gistOfPrompt, isFollowUp, startsAnotherTask, statesTask } from '../../src/text/prose/prompt.ts';
import { gistOfReply } from '../../src/text/prose/reply.ts';

const REPORT = 'The handler reads each event from the queue and writes it to the ledger.\n\n'.repeat(200);

test.each([
  [`${REPORT}It works. Want me to commit this?`, 'Want me to commit this?'],
  ['Which store do you prefer?\n\n1. Redis\n2. SQLite', 'Which store do you prefer?'],
  ['**Which store?**\n\n| Name | Speed |\n|---|---|\n| Redis | high |', 'Which store?'],
  ['Which one do you want?\n\n- Redis\n- SQLite\n\nI would take Redis.', 'Which one do you want?'],
  ['Which one?\n\nA) Redis\n\nB) SQLite', 'Which one?'],
  [
    'Two questions first:\n\n1. Is the table empty?\n2. Is it backed up?',
    'Is the table empty? Is it backed up?',
  ],
  ['Should I drop the column? It holds no data.', 'Should I drop the column?'],
  ['Ready to migrate. Proceed? (y/n)', 'Proceed?'],
  ['Shall I go on?\n\nLet me know if anything is unclear.', 'Shall I go on?'],
  ['There are three plans.\n\nReply with a number.', 'Reply with a number.'],
  ['Both work. Let me know which you prefer.', 'Let me know which you prefer.'],
  ['I need your approval before I deploy.', 'I need your approval before I deploy.'],
  ['修正しました。コミットしますか？', 'コミットしますか？'],
  ['どちらにしますか。', 'どちらにしますか。'],
  ['تم الإصلاح. هل أتابع؟', 'هل أتابع؟'],
  ['Listo. ¿Quieres que lo suba?', '¿Quieres que lo suba?'],
  ['It is reverted. Ready to commit when you are.', 'Ready to commit when you are.'],
  ['Would you like me to:\n1. Push\n2. Open a PR', 'Would you like me to: Push / Open a PR'],
  ['What would you like to do?\n1. Create one\n2. Stop', 'What would you like to do?'],
  ['Do you want any other files moved, or only these?', 'Do you want any other files moved, or only these?'],
  ['Let me know if I should proceed.', 'Let me know if I should proceed.'],
  ['Is the staging table safe to wipe? It has 40 rows.', 'Is the staging table safe to wipe?'],
  ['Did you mean "staging?"', 'Did you mean "staging?"'],
  ['Run this?\n\n```sh\nmake\n```', 'Run this?'],
])('%#: a closing question is found', (reply, question) =>
  expect(gistOfReply(reply).question).toBe(question),
);

test.each([
  'It is fixed. Let me know if you need anything else.',
  'It is fixed. Is there anything else you would like me to do?',
  'It is fixed. Anything else?',
  'It is fixed. Would you like me to help with anything else?',
  'It is fixed. Please let me know whether you need anything else.',
  'The form now shows "Please provide a valid email".',
  'To use it, select one of the rows.',
  'Почему падало? Кэш устарел.',
  '完了です。ご不明な点があれば教えてください。',
  'It is merged. What would you like to work on next?',
  'Why did it fail? The cache was stale. It is fixed now.',
  'Should I have used a lock? Maybe.\n\nThe race is fixed.\n\nAll tests pass.',
  '## What changed?\n\n- The parser\n- The tests',
  'The pattern is now `colou?r?`',
  'The dialog now asks "Are you sure?"',
  'See https://example.com/a?b=1',
  'I added these prompts:\n\n```\nWhat is your name?\n```',
  '> Can you fix it?\n\nIt is fixed.',
  '完了しました。他に何かありますか？',
  `${REPORT}\`\`\`\n${'code\n'.repeat(900)}Do you want more?\n\`\`\``,
])('%#: this reply asks nothing', (reply) => expect(gistOfReply(reply).question).toBeUndefined());

test.each([
  [
    "All done. Here's a summary:\n\n## Changes\n\n| a | b |\n|-|-|\n| 1 | 2 |\n\nAll **214** tests pass.",
    'All 214 tests pass.',
  ],
  [
    `I went through the handlers.\n\n${REPORT}The move is done. Two tests still fail.`,
    'Two tests still fail.',
  ],
  [
    'Perfect! I added the [export](https://example.com) to `report.ts`. Let me know if you want more.',
    'I added the export to report.ts.',
  ],
  ['Now the tests:', 'Now the tests'],
  ['Done.', 'Done.'],
  ['```js\nrun()\n```', ''],
])('%#: the outcome is picked out', (reply, outcome) => expect(gistOfReply(reply).outcome).toBe(outcome));

test.each([
  'Edit __init__.py and my_var_name',
  'Match src/**/*.ts and lib/**/*.js',
  'a * b < c && List<T>',
  'C# and #12 cost ~5 to ~9',
])('%s is not markup', (text) => expect(plainLine(text)).toBe(text));

test('a plan is known by its heading, and no nesting is too deep', () => {
  expect(gistOfPrompt('# Plan: Batch the `export` jobs\n\n## Context\n\nToday…')).toBe(
    'Batch the export jobs',
  );
  expect(gistOfPrompt('## Task\n\nSpeed up the importer')).toBe('Speed up the importer');
  for (const unit of ['>', '- ', '*_', '*', '['])
    expect(gistOfPrompt(`${unit.repeat(50_000)} x`)).toBeTypeOf('string');
});

test.each([
  ...[
    'yes',
    'commit it',
    'ok, go ahead and push',
    '2',
    'use postgres',
    'make it blue',
    'fix tests',
    '/commit',
  ].map((text) => [text, 'follow-up']),
  ...[
    'commit and push to origin main',
    'awesome, thank you so much',
    'go with option B',
    'run the unit tests',
    'sí, hazlo por favor',
    'ja, mach das',
    'はい、お願いします',
    '继续',
  ].map((text) => [text, 'follow-up']),
  ...['/review', 'PROJ-123', 'fix #482', 'Now the docs'].map((text) => [text, 'vague']),
  ...[
    'Add logout',
    'Fix the login bug',
    '/plan speed up the importer',
    '修复登录页面的错误',
    'ログインのバグをなおして',
    'Behebe den Fehler beim Anmelden',
  ].map((text) => [text, 'task']),
])('"%s" is a %s', (prompt, kind) => {
  expect(isFollowUp(prompt) ? 'follow-up' : statesTask(prompt) ? 'task' : 'vague').toBe(kind);
});

test.each([
  ['Add CSV export to the reports', true],
  ['New task: the login page needs a logo', true],
  ['Also add CSV export to the reports page', true],
  ['Also handle expired tokens', false],
  ['That breaks Safari on the phone', false],
  ['Show a spinner during login', false],
])('after the login task, "%s" starts another: %s', (prompt, isAnother) => {
  expect(startsAnotherTask(prompt, 'Repair the login flow')).toBe(isAnother);
});

test('a label has at most three words and sixteen columns', () => {
  expect(
    ['Fix the login redirect bug', 'Saved carts', '請求のウェブフックを再試行'].map(labelOfTitle),
  ).toEqual(['login redirect', 'Saved carts', '請求のウェブフッ']);
  expect(['feat/retry-queue', 'ann/ENG-42-saved-carts-for-guests', 'main'].map(labelOfBranch)).toEqual([
    'retry-queue',
    'saved-carts-for',
    '',
  ]);
  expect(fitLabel('a b c d')).toBe('a b c');
});

test("paths are written from the project's root, and only those below it", () => {
  expect(fromRoot('diff /w/a+b/x.ts /w/a+b2/y /old/w/a+b/z in /w/a+b', '/w/a+b')).toBe(
    'diff x.ts /w/a+b2/y /old/w/a+b/z in .',
  );
  expect(withFileNames('2/5 Edit apps/web/src/cart.tsx for https://example.com/a/b.html')).toBe(
    '2/5 Edit cart.tsx for https://example.com/a/b.html',
  );
});

test.each([
  ['Bash', { command: 'npm test', description: 'Run the tests' }, 'Run the tests'],
  ['exec_command', { cmd: 'cd /w && npm test' }, 'Run npm test'],
  ['Bash', { command: "cat > a.txt <<'END'\nthe contents\nEND" }, 'Write a.txt'],
  ['Bash', { command: 'echo "the contents" >> notes/a.md' }, 'Write notes/a.md'],
  ['Bash', { command: 'python3 - <<END\nthe contents' }, 'Run python3 -'],
  ['Bash', { command: "# set it\nprintf 'the\ncontents' >> .env" }, 'Write .env'],
  ['Bash', { command: "sed -i 's/a/the contents/' a.ts" }, 'Run sed -i … a.ts'],
  ['Bash', { description: 'Run `npm test` for **auth**' }, 'Run npm test for auth'],
  ['Edit', { file_path: 'retry.ts', new_string: 'the contents' }, 'Edit retry.ts'],
  ['Grep', { pattern: 'retry', path: 'src' }, 'Search for retry'],
  ['mcp__tracker__create_issue', { description: 'the contents' }, 'Create issue (tracker)'],
  ['TaskCreate', { description: 'the contents' }, undefined],
])('a call of %s is a plain phrase, without what it writes', (tool, input, phrase) => {
  expect(describeStep(tool, input)).toBe(phrase);
});
