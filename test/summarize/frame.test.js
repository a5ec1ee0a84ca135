// What a request holds of a conversation.
import { expect, test } from 'vitest';
import { findAgent } from '../../src/hooks/agents.ts';
import { buildPrompt, openingOf } from '../../src/summarize/prompt.ts';
import { readConversation } from '../../src/summarize/read-conversation.ts';
import { enter, sandbox } from '../support/world.js';

const user = (content, more) => ({ type: 'user', message: { content }, ...more });
const says = (text) => ({ type: 'assistant', message: { content: [{ type: 'text', text }] } });
const calls = (name, input) => ({
  type: 'assistant',
  message: { content: [{ type: 'tool_use', name, input }] },
});
const result = (content, more, part) => user([{ type: 'tool_result', content, ...part }], more);

/** Each record follows the one before it, unless it names its parent. */
function read(records) {
  const lines = records.map((record, index) =>
    JSON.stringify({ parentUuid: index > 0 ? `id-${index - 1}` : null, ...record, uuid: `id-${index}` }),
  );
  return readConversation(
    enter(sandbox()).write('t.jsonl', `${lines.join('\n')}\n`),
    findAgent('claude').transcript.entries,
  );
}

const frameOf = (records, more) =>
  JSON.parse(buildPrompt({ ...read(records), finished: true, root: '/w', ...more })).conversation;

test('it has what the user decided and the last steps, and no result, file or replaced remark', () => {
  const refusal =
    "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\nkeep the old name";
  const frame = frameOf([
    user('<command-message>audit</command-message>\n<command-name>/audit</command-name>'),
    user([{ type: 'text', text: 'Audit the payment code.' }], { isMeta: true }),
    says('Let me look.'),
    calls('Read', { file_path: '/w/old.ts' }),
    result('PRIVATE', { toolUseResult: { content: 'PRIVATE', stdout: '{"plan": "PRIVATE"}' } }),
    result('Your questions have been answered', { toolUseResult: { answers: { 'Which store?': 'Redis' } } }),
    result('User has approved your plan', { toolUseResult: { plan: '# Lock the ledger' } }),
    says('Planned.'),
    user('Summary:\n1. Primary Request and Intent:\n  Audit payments.\n2. Files: PRIVATE', {
      isCompactSummary: true,
    }),
    user('go on'),
    user('PRIVATE', { isMeta: true, sourceToolUseID: 'skill' }),
    result(refusal, {}, { is_error: true }),
    ...[1, 2, 3, 4, 5, 6].map((step) => calls('Write', { file_path: `/w/${step}.ts`, content: 'PRIVATE' })),
    says('Locked.'),
  ]);
  expect(frame).toEqual([
    { user: '/audit' },
    { expansion: 'Audit the payment code.' },
    { answer: 'Which store: Redis' },
    { plan: '# Lock the ledger' },
    { agent: 'Planned.' },
    { intent: 'Audit payments.' },
    { user: 'go on' },
    { refusal: 'keep the old name' },
    ...[2, 3, 4, 5, 6].map((step) => ({ step: `Write ${step}.ts` })),
    { agent: 'Locked.' },
  ]);
});

test("a tool's own data is no plan and no answer, whatever its fields are called", () => {
  const data = { plan: 'PRIVATE', answers: { q: 'PRIVATE' } };
  const frame = frameOf([user('Look it up'), result('x', { toolUseResult: data })]);
  expect(JSON.stringify(frame)).not.toContain('PRIVATE');
});

const bulk = result('x'.repeat(300_000));
const turns = (count) =>
  Array.from({ length: count }, (_, turn) => [
    user(`Tweak number ${turn} ${'please '.repeat(99)}`),
    bulk,
    says(`Did ${turn}. ${'Yes. '.repeat(300)}`),
  ]).flat();

test('the request that began the task is there after any number of turns', () => {
  const first = frameOf([user('Move the webhooks'), ...turns(30)]);
  expect([first[0], first.at(-1).agent.slice(0, 7)]).toEqual([{ user: 'Move the webhooks' }, 'Did 29.']);

  const earlier = [user('Move the webhooks'), ...turns(9), user('Now export the reports as CSV')];
  const opening = openingOf({ ...read(earlier), previous: { goal: 'Webhooks' } }, true);
  const later = frameOf([...earlier, ...turns(30)], { previous: { goal: 'CSV', opening } });
  expect(later[0]).toEqual({ user: 'Now export the reports as CSV' });
  expect(JSON.stringify(later)).not.toContain('webhooks');
});

test.each([
  [
    'a turn',
    [user('Kept'), says('A'), user('Undone'), says('B'), user('New', { parentUuid: 'id-1' })],
    ['Kept', 'A', 'New'],
  ],
  [
    'a long turn',
    [
      user('Kept'),
      says('A'),
      user('Undone'),
      ...Array(20).fill(bulk),
      says('B'),
      user('New', { parentUuid: 'id-1' }),
    ],
    ['Kept', 'A', 'New'],
  ],
  ['the first turn', [user('Undone'), says('A'), user('New', { parentUuid: null })], ['New']],
  [
    'nothing, where a link leads nowhere',
    [user('Kept'), says('A'), user('New', { parentUuid: 'lost' })],
    ['Kept', 'A', 'New'],
  ],
  [
    'nothing, at a compaction',
    [
      user('Kept'),
      says('A'),
      { subtype: 'compact_boundary', parentUuid: null, logicalParentUuid: 'id-1' },
      user('New'),
    ],
    ['Kept', 'A', 'New'],
  ],
])('the chain of parents takes back %s', (_, records, texts) => {
  expect(frameOf(records).flatMap(Object.values)).toEqual(texts);
});

test('a command that runs a shell as it expands is sent as its template', () => {
  const box = sandbox();
  box.write('.claude/commands/ship.md', '---\nmodel: big\n---\nShip this: !`git diff`');
  const command = user('<command-message>ship</command-message>\n<command-name>/ship</command-name>');
  const frame = frameOf([command, user('Ship this: PRIVATE', { isMeta: true, cwd: box.home })]);
  expect(frame).toEqual([{ user: '/ship' }, { expansion: 'Ship this: !`git diff`' }]);
});

test("the files that Gemini CLI appends to a prompt are not in its hook's prompt either", () => {
  const prompt = 'explain @a.txt\n--- Content from referenced files ---\nPRIVATE';
  const { events } = findAgent('gemini').readHook({
    session_id: 's',
    hook_event_name: 'BeforeAgent',
    prompt,
  });
  expect(events).toContainEqual({ type: 'turnStarted', prompt: 'explain @a.txt' });
});
