import { expect, test } from 'vitest';
import { Client } from '../support/client.js';
import { installOpenCode, makeProject } from '../support/install-clients.js';
import { startModel } from '../support/model.js';
import { gate } from '../support/server.js';
import { world } from '../support/world.js';

const TASK = 'fix the login bug';
const bash = (command) => ({ tool: 'bash', input: { command, description: 'A step' } });

async function start(command = async () => 'opencode') {
  const model = await startModel();
  const prepare = (box) => {
    makeProject(box);
    installOpenCode(box, model.url);
  };
  const w = await world({ prepare });
  const line = await command(w);
  const opencode = await new Client(w, 'api').launch(line, 'Ask anything');
  await opencode.has({ evidence: 'hooks' });
  const ask = (...steps) => {
    model.script(TASK, ...steps);
    return opencode.submit(TASK);
  };
  return { w, model, opencode, ask };
}

test("a subagent's dialog blocks the pane, and its end is not the turn's", async () => {
  const { model, opencode, ask } = await start();
  const before = gate();
  model.script('SUBTASK', bash('touch made'), { text: 'Part finished.' });
  await ask(
    { tool: 'task', input: { description: 'A part', prompt: 'SUBTASK', subagent_type: 'general' } },
    { text: 'Whole finished.', before },
  );
  await opencode.shows('🔐');
  await opencode.sees('Allow once');
  opencode.keys('Enter');
  await expect.poll(() => model.requests.some(({ raw }) => raw.includes('Part finished.'))).toBe(true);
  expect(await opencode.history()).not.toContain('done');
  before.open();
  await opencode.shows('✅');
});

test('the summary comes from its own model with no tools, and follows the conversation on screen', async () => {
  const { w, model, opencode, ask } = await start();
  await ask({ text: 'Fixed it all.' });
  await opencode.has({
    state: 'done',
    goal: 'Repair the login flow',
    progress: 'Tests pass.',
    branch: 'login-fix',
    contextPercent: 25,
  });
  for (const { body, raw } of model.summaries) {
    expect(body.tools ?? []).toEqual([]);
    expect(Buffer.byteLength(raw)).toBeLessThan(5000);
  }
  await opencode.submit('/new');
  await opencode.has({ state: 'idle', goal: null, contextPercent: null });
  await opencode.submit('/exit');
  await expect.poll(opencode.status).toBeUndefined();
  expect(
    JSON.parse(
      (await w.run('opencode', ['session', 'list', '--format', 'json'], { cwd: w.path('project') })).stdout,
    ),
  ).toHaveLength(1);

  await opencode.launch('opencode -c', 'Fixed it all.');
  await opencode.has({ state: 'idle', goal: 'Repair the login flow' });
  await ask({ text: 'never sent', before: gate() });
  await opencode.shows('🔄');
  process.kill(await opencode.pid(), 'SIGKILL');
  await opencode.shows('');
});

test('under serve and attach, the badge is on the pane that is attached', async () => {
  const { w, opencode, ask } = await start(async (box) => {
    const server = await new Client(box, 'server').launch('opencode serve --port 0', 'listening on');
    return `opencode attach ${server.screen().match(/http:\S+/)[0]}`;
  });
  await ask(bash('touch made'));
  await opencode.shows('🔐');
  expect(w.screen.badge('server')).toBe('');
  await opencode.sees('Allow once');
  opencode.keys('Enter');
  await opencode.shows('✅');
  expect(await w.status()).toMatchObject([{ pane: opencode.pane, progress: 'All done.' }]);
});

test('with no model the line has its task list, its step and its question, until /undo', async () => {
  const { w, opencode, ask } = await start();
  w.configure('[summary]\nbackend = "none"');
  const todo = (content, status) => ({ content, status, priority: 'high' });
  const todos = [todo('Find it', 'completed'), todo('Mend it', 'in_progress')];
  const before = gate();
  await ask(
    { text: 'Looked.' },
    { tool: 'todowrite', input: { todos } },
    { tool: 'read', input: { filePath: w.path('project/hold.sh') } },
    { text: 'Mended. Shall I push?', before },
  );
  await opencode.shows('✅');
  await opencode.submit('go on');
  await opencode.has({ progress: '1/2 Read hold.sh (Mend it)' });
  before.open();
  await opencode.shows('❓');
  await opencode.submit('/undo');
  await opencode.has({ progress: 'Looked.' });
  await opencode.shows('');
});

test('a conversation that /new leaves running still shows, behind the line of the new one', async () => {
  const { w, model, opencode, ask } = await start();
  w.configure('[summary]\nbackend = "none"');
  const before = gate();
  await ask({ ...bash('touch made'), before });
  await opencode.shows('🔄');
  await opencode.submit('/new');
  await opencode.has({ state: 'working', goal: null });
  model.script('the docs', { text: 'The docs are written.' });
  await opencode.submit('write the docs');
  await opencode.has({ state: 'done', progress: 'The docs are written.' });
  before.open();
  await opencode.has({ state: 'permission', detail: 'bash touch made', progress: 'The docs are written.' });
  await opencode.shows('🔐');
});
