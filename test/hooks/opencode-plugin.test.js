import { expect, test } from 'vitest';
import { reportConversation } from '../../src/hooks/opencode/reporter.ts';
import { viewOf } from '../../src/state/view.ts';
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
  tui.say('a', 'user', '', { parts: [{ type: 'text', text: 'injected', synthetic: true }] });
  tui.say('a', 'assistant', 'a compaction', { summary: true });
  tui.say('a', 'user', `${'word '.repeat(3998)}a-credential-that-is-cut`);
  show('a');
  expect(sent[0].payload.exchanges).toEqual([{ role: 'user', text: 'word '.repeat(3998) }]);
});

test('it sends nothing while nothing changes, or once OpenCode has disposed of it', () => {
  const { tui, sent, show, wait } = start();
  show('a');
  wait(5000);
  tui.dispose();
  show('b');
  expect(sent).toHaveLength(1);
});
