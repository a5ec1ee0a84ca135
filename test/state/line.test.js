// The words on the bar, from the service's own sources on a made-up clock.
import { expect, test } from 'vitest';
import { summaryText } from '../../src/render/segments.ts';
import { viewOf } from '../../src/state/view-of.ts';
import { startPipeline } from '../support/pipeline.js';

const TRANSCRIPT = '/config/projects/p/s.jsonl';

function start() {
  const { outside, store, published, launch, hook, wait } = startPipeline();
  const { pane, pid } = launch(['claude']);
  let turn = 0;
  const fire = (hook_event_name, fields) => {
    const common = { session_id: 's', transcript_path: TRANSCRIPT, cwd: '/project', prompt_id: `${turn}` };
    hook('claude', { hook_event_name, ...common, ...fields }, pid);
  };
  const record = (fields) =>
    outside.append(TRANSCRIPT, `${JSON.stringify({ timestamp: new Date().toISOString(), ...fields })}\n`);
  const view = () => viewOf(store.get(pane.id));
  fire('SessionStart');
  return {
    ...{ outside, published, pid, wait, fire, record, view },
    line: () => summaryText(view()),
    call: (name, input) =>
      record({ type: 'assistant', message: { content: [{ type: 'tool_use', name, input }] } }),
    say: (text) => record({ type: 'assistant', message: { content: [{ type: 'text', text }] } }),
    dispatch: (event) => store.dispatch(pane.id, { turn: `${turn}`, ...event, at: Date.now() }, 'test'),
    stop: (last_assistant_message, fields) => fire('Stop', { last_assistant_message, ...fields }),
    prompt(prompt) {
      turn++;
      wait(10);
      fire('UserPromptSubmit', { prompt });
    },
  };
}

const summary = (fields) => ({
  type: 'summarized',
  goal: 'Repair the login flow',
  progress: 'All 214 tests pass.',
  asksUser: false,
  final: true,
  ...fields,
});

test("a turn starts with its prompt, and nothing that is late can bring the last turn's words back", () => {
  const { prompt, stop, say, call, dispatch, wait, line } = start();
  prompt('Fix the login bug');
  call('Bash', { description: 'Run the tests' });
  stop('Fixed.');
  dispatch(summary());
  expect(line()).toBe('Repair the login flow. All 214 tests pass.');
  say('Fixed.');
  prompt('commit it');
  dispatch(summary({ turn: '1' }));
  dispatch({ type: 'summaryRestored', goal: 'G', progress: 'Saved.' });
  dispatch(summary({ final: false }));
  wait(5000);
  expect(line()).toBe('Repair the login flow. commit it');
});

test('a step shows at once, stays three seconds under ten calls a second, and then the newest shows', () => {
  const { prompt, call, wait, view } = start();
  prompt('Fix the login bug');
  const shown = [];
  for (let step = 0; step < 100; step++) {
    call('Read', { file_path: `/project/src/${step}.ts` });
    wait(100);
    if (view().progress !== shown.at(-1)) shown.push(view().progress);
  }
  // A step is a tenth of a second, so its number tells when it was shown.
  const times = shown.flatMap((text) => text.match(/\d+/)?.map(Number) ?? []);
  expect(times).toEqual([1, 37, 73]);
  wait(4000);
  expect(view().progress).toBe('Read src/99.ts');
});

test('a remark is a step, by what it says comes next', () => {
  const { prompt, say, wait, view } = start();
  prompt('Fix the login bug');
  say('All 214 tests pass. Now let me run the **linter**:');
  wait(400);
  expect(view().progress).toBe('Now let me run the linter');
});

test('a step shows its age from a minute, without the time that it waited for the user', () => {
  const { prompt, call, fire, wait, line } = start();
  prompt('Fix the login bug');
  call('Bash', { command: 'make', description: 'Build it' });
  wait(59_000);
  expect(line()).toBe('Fix the login bug. Build it');
  wait(62_000);
  expect(line()).toBe('Fix the login bug. Build it 2m');
  fire('PermissionRequest', { tool_name: 'Bash', tool_input: { command: 'make' } });
  wait(600_000);
  fire('PostToolBatch', { tool_calls: [{ tool_name: 'Bash', tool_input: { command: 'make' } }] });
  wait(1000);
  expect(line()).toBe('Fix the login bug. Build it');
});

test("a task list adds its count and active item, but not to the next turn's progress", () => {
  const { prompt, stop, call, outside, wait, view } = start();
  const task = (id, status) =>
    outside.write(
      `/config/tasks/s/${id}.json`,
      JSON.stringify({ subject: `Do ${id}`, activeForm: `Doing ${id}`, status }),
    );
  prompt('Fix the login bug');
  call('TodoWrite', { todos: [{ status: 'completed' }, { status: 'in_progress', content: 'Test it' }] });
  wait(400);
  expect(view().progress).toBe('1/2 Test it');
  for (const [id, status] of ['completed', 'completed', 'in_progress', 'pending'].entries()) task(id, status);
  call('Edit', { file_path: '/project/retry.ts' });
  wait(400);
  expect(view().progress).toBe('2/4 Edit retry.ts (Doing 2)');
  stop('Paused.');
  prompt('commit it');
  wait(2000);
  expect(view().progress).toBe('commit it');
});

test('a question in a remark is none, and one at the end shows over background work and a recap', () => {
  const { prompt, say, call, stop, record, wait, view } = start();
  prompt('Start the dev server');
  say('Which port should I use?');
  call('Bash', { description: 'Look at the config' });
  wait(400);
  stop(undefined);
  expect(view().badge).toBe('done');
  prompt('go on');
  stop('It is up. Shall I go on?', { background_tasks: [{ id: 'a', type: 'shell' }] });
  record({ type: 'system', subtype: 'away_summary', content: 'A recap.' });
  wait(2000);
  expect(view()).toMatchObject({ badge: 'question', progress: 'Shall I go on?', detail: 'Shall I go on?' });
});

test('a question outlasts a turn that the user did not start', () => {
  const { prompt, stop, view } = start();
  prompt('Start the build');
  stop('It runs. Which database should I use?');
  prompt('<task-notification>The build has ended.</task-notification>');
  stop('The build has ended.');
  expect(view()).toMatchObject({ badge: 'question', progress: 'Which database should I use?' });
});

test("the agent's recap replaces the outcome of a pane that waits", () => {
  const { prompt, stop, record, wait, view } = start();
  prompt('Fix the login bug');
  stop('Fixed.');
  wait(180_000);
  record({
    type: 'system',
    subtype: 'away_summary',
    content: 'The `login` fix is in. Next, deploy it. (disable recaps in /config)',
  });
  wait(2000);
  expect(view().progress).toBe('The login fix is in. Next, deploy it.');
});

test('an agent that gets busy with no prompt does not show the last outcome', () => {
  const { prompt, stop, outside, pid, wait, view } = start();
  prompt('Fix the login bug');
  stop('Fixed.');
  wait(2000);
  outside.write(`/config/sessions/${pid}.json`, JSON.stringify({ status: 'busy' }));
  wait(2000);
  expect(view()).toMatchObject({ state: 'working', progress: null });
});

test("with no model the goal is the user's name, or the title, or the latest prompt that states a task", () => {
  const { prompt, stop, record, wait, view } = start();
  const after = (text) => [prompt(text), stop('Done.'), view().goal].at(-1);
  expect(after('/review')).toBe('/review');
  expect(after('Implement the following plan:\n\n# Plan: Fix the login redirect\n\nFirst…')).toBe(
    'Fix the login redirect',
  );
  expect(after('fix tests')).toBe('Fix the login redirect');
  expect(after('ok, but the spinner never stops')).toBe('Fix the login redirect');
  record({ type: 'ai-title', aiTitle: 'Login redirect loop' });
  expect(after('Also cover expired tokens')).toBe('Login redirect loop');
  expect(view().label).toBe('Login redirect');
  expect(after('Add CSV export to the reports')).toBe('Add CSV export to the reports');
  record({ type: 'custom-title', customTitle: 'friday release' });
  wait(2000);
  expect(view()).toMatchObject({ goal: 'friday release', label: 'friday release' });
});

test('a model that is slow to answer another task loses its goal within 15 seconds, until it does', () => {
  const { prompt, stop, dispatch, wait, view } = start();
  prompt('Fix the login bug');
  stop('Fixed.');
  dispatch(summary({ label: 'login' }));
  prompt('Add CSV export to the reports');
  wait(5000);
  dispatch(summary({ turn: '1', label: 'login' }));
  expect(view()).toMatchObject({ goal: 'Repair the login flow', label: 'login' });
  wait(9000);
  expect(view()).toMatchObject({ goal: 'Add CSV export to the reports', label: 'CSV export' });
  dispatch(summary({ goal: 'Export reports', final: false }));
  expect(view().goal).toBe('Export reports');
});

test('what is recalled of a resumed conversation does not replace a turn that came first', () => {
  const { prompt, stop, dispatch, view } = start();
  prompt('go on');
  stop('Shall I push?');
  dispatch({
    type: 'recalled',
    isRewind: false,
    prompts: ['Fix the login bug'],
    reply: 'Old.',
    summary: 'undone',
  });
  expect(view()).toMatchObject({ badge: 'question', goal: 'Fix the login bug', progress: 'Shall I push?' });
});

test('a transcript that does not hold the prompt yet does not take the goal away', () => {
  const { prompt, dispatch, view } = start();
  prompt('MCP-108');
  dispatch({ type: 'recalled', isRewind: false, prompts: [], summary: 'undone' });
  expect(view().goal).toBe('MCP-108');
});
