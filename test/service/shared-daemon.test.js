// Codex's daemon runs the hooks of every pane, and they name no pane.
import { expect, test } from 'vitest';
import { startPipeline } from '../support/pipeline.js';

const SPINNING = '⠋ project';

function start(cwds = ['/project', '/project']) {
  const pipeline = startPipeline();
  const { outside, store, launch, hook, setTitle, wait } = pipeline;
  const launched = cwds.map((cwd) => launch(['codex'], cwd));
  const daemon = outside.start(['codex', 'app-server'], launched[0].pid);
  const fire = (hook_event_name, session_id, fields) =>
    hook('codex', { hook_event_name, session_id, cwd: '/project', ...fields }, daemon);
  const submit = (pane, prompt) => {
    pane.screen = `› ${prompt}`;
    setTitle(pane, SPINNING);
  };
  wait(5000);
  const conversations = () => launched.map(({ pane }) => store.get(pane.id).conversation);
  return { ...pipeline, panes: launched.map(({ pane }) => pane), fire, submit, conversations };
}

test('a conversation goes to the pane that shows its prompt, not to the one that started the daemon', () => {
  const { store, panes, fire, submit, conversations } = start();
  submit(panes[1], 'write the\n  docs');
  fire('UserPromptSubmit', 'a', { prompt: 'write the docs' });
  fire('PermissionRequest', 'a', { tool_name: 'Bash', tool_input: { command: 'make' } });
  expect(conversations()).toEqual([undefined, 'a']);
  expect(store.all().map(({ state }) => state)).toEqual(['idle', 'permission']);
});

test('hooks that come before the pane has drawn are held, and applied in order', () => {
  const { store, panes, fire, submit, wait } = start();
  fire('SessionStart', 'a', { source: 'startup' });
  fire('UserPromptSubmit', 'a', { prompt: 'fix it' });
  fire('PermissionRequest', 'a', { tool_name: 'Bash' });
  wait(300);
  submit(panes[0], 'fix it');
  expect(store.get(panes[0].id)).toMatchObject({
    conversation: 'a',
    state: 'permission',
    facts: { topic: { task: 'fix it' } },
  });
});

test('an old prompt with the same words, still on another screen, does not take the conversation', () => {
  const { panes, fire, submit, conversations } = start();
  panes[0].screen = '› fix it';
  submit(panes[1], 'fix it');
  fire('UserPromptSubmit', 'a', { prompt: 'fix it' });
  expect(conversations()).toEqual([undefined, 'a']);
});

test('the same prompt in two panes at once is told apart by the folder', () => {
  const { panes, fire, submit, wait, conversations } = start(['/project', '/other']);
  for (const pane of panes) submit(pane, 'fix it');
  fire('UserPromptSubmit', 'a', { prompt: 'fix it', cwd: '/other' });
  wait(1000);
  expect(conversations()).toEqual([undefined, 'a']);
});

test('in one folder it goes to neither, and doctor can say why', () => {
  const { store, panes, fire, submit, wait, conversations } = start();
  for (const pane of panes) submit(pane, 'fix it');
  fire('UserPromptSubmit', 'a', { prompt: 'fix it' });
  wait(5000);
  expect(conversations()).toEqual([undefined, undefined]);
  expect(store.unmatchedHooks).toMatchObject([{ reason: 'no single pane showed its prompt' }]);
});

test('a conversation that is resumed in another pane leaves the first', () => {
  const { panes, fire, submit, setTitle, wait, conversations } = start();
  submit(panes[0], 'fix it');
  fire('UserPromptSubmit', 'a', { prompt: 'fix it' });
  fire('Stop', 'a');
  setTitle(panes[0], 'project');
  wait(5000);
  submit(panes[1], 'go on');
  fire('SessionStart', 'a', { source: 'resume' });
  fire('UserPromptSubmit', 'a', { prompt: 'go on' });
  expect(conversations()).toEqual([undefined, 'a']);
});
