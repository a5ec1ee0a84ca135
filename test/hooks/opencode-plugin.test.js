import { expect, test } from 'vitest';
import { reportConversation } from '../../src/hooks/opencode/reporter.ts';
import { viewOf } from '../../src/state/view-of.ts';
import { fakeOpenCode } from '../support/fake-opencode.js';
import { startPipeline } from '../support/pipeline.js';

function start() {
  const { store, launch, hook, wait } = startPipeline();
  const { pane, pid } = launch(['opencode']);
  const tui = fakeOpenCode();
  const sent = [];
  reportConversation(tui.api, (payload, refresh) => {
    sent.push({ payload, refresh });
    hook('opencode', payload, pid);
  });
  const status = (sessionID, type) =>
    tui.emit({ type: 'session.status', properties: { sessionID, status: { type } } });
  const ask = (sessionID) =>
    tui.emit({
      type: 'permission.asked',
      properties: { id: 'p', sessionID, permission: 'bash', patterns: ['make'] },
    });
  const show = (id) => {
    tui.show(id);
    wait(200);
  };
  return { tui, sent, status, ask, show, wait, view: () => viewOf(store.get(pane.id)) };
}

test('a turn gives its prompt, reply, context and cost, and a refresh at each end', () => {
  const { tui, sent, status, show, view } = start();
  show('a');
  tui.say('a', 'user', 'Fix the login bug', { model: { providerID: 'mine', modelID: 'big' } });
  status('a', 'busy');
  status('a', 'busy');
  tui.say('a', 'assistant', 'Fixed.', {
    providerID: 'mine',
    modelID: 'big',
    tokens: { total: 50_000 },
    cost: 0.5,
  });
  status('a', 'idle');
  expect(view()).toMatchObject({
    state: 'done',
    goal: 'Fix the login bug',
    progress: 'Fixed.',
    contextPercent: 25,
    cost: 0.5,
  });
  expect(sent.slice(1)).toMatchObject(Array(2).fill({ refresh: 'refresh', payload: { model: 'mine/big' } }));
});

test('only the conversation on screen counts, and one that comes on screen brings its open dialog', () => {
  const { status, ask, show, view } = start();
  show('a');
  status('b', 'busy');
  ask('b');
  expect(view().state).toBe('idle');
  show('b');
  expect(view()).toMatchObject({ state: 'permission', detail: 'bash make' });
});

test("a subagent's dialog blocks, its end is not the turn's, and looking at it changes nothing", () => {
  const { tui, status, ask, show, view } = start();
  show('a');
  status('a', 'busy');
  tui.emit({ type: 'session.created', properties: { info: { id: 'child', parentID: 'a' } } });
  ask('child');
  show('child');
  expect(view().state).toBe('permission');
  status('child', 'idle');
  expect(view().state).toBe('working');
});

test('injected text and compactions are not passed on, and a long text is not cut inside a word', () => {
  const { tui, sent, show } = start();
  const words = 'word '.repeat(1198);
  tui.say('a', 'user', '', { parts: [{ type: 'text', text: 'injected', synthetic: true }] });
  tui.say('a', 'assistant', 'a compaction', { summary: true });
  tui.say('a', 'user', `${words}a-credential-that-is-cut ${words}and-another-that-is-cut ${words}`);
  show('a');
  expect(sent[0].payload.entries).toEqual([{ kind: 'user', text: `${words}\n\n ${words.trim()}` }]);
});

test('it sends nothing while nothing changes, or once OpenCode has disposed of it', () => {
  const { tui, sent, show, wait } = start();
  show('a');
  wait(5000);
  tui.dispose();
  show('b');
  expect(sent).toHaveLength(1);
});

test('a tool call and a task list are the progress, and /undo takes a turn back', () => {
  const { tui, sent, status, show, wait, view } = start();
  const call = (id, tool, input) => ({ id, type: 'tool', tool, state: { status: 'running', input } });
  show('a');
  tui.say('a', 'user', 'Fix the login bug');
  tui.say('a', 'user', 'Add CSV export');
  status('a', 'busy');
  const todos = [
    { content: 'Write it', status: 'completed' },
    { content: 'Test it', status: 'in_progress' },
  ];
  tui.say('a', 'assistant', '', {
    parts: [call('1', 'todowrite', { todos }), call('2', 'edit', { filePath: '/project/src/csv.ts' })],
  });
  wait(600);
  expect(view().progress).toBe('1/2 Edit src/csv.ts (Test it)');
  status('a', 'idle');
  tui.emit({ type: 'session.created', properties: { info: { id: 'a', revert: { messageID: 'a-1' } } } });
  wait(200);
  expect(sent.at(-1)).toMatchObject({ refresh: 'refresh', payload: { opens: true } });
  expect(sent.at(-1).payload.entries).toEqual([{ kind: 'user', text: 'Fix the login bug' }]);
});
