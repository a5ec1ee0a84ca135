import { expect, test } from 'vitest';
import { Client } from '../support/client.js';
import { installCodex, makeProject } from '../support/install-clients.js';
import { startModel, summaryOf } from '../support/model.js';
import { screensAreSampled } from '../support/scenes.js';
import { gate } from '../support/server.js';
import { world } from '../support/world.js';

const TASK = 'fix the login bug';
const escalated = (cmd) => ({
  tool: 'exec_command',
  input: { cmd, sandbox_permissions: 'require_escalated', justification: 'A step' },
});

async function start({ command = 'codex', config } = {}) {
  const model = await startModel();
  const prepare = (box) => {
    makeProject(box);
    installCodex(box, model.url, config);
  };
  const w = await world({ prepare });
  const codex = await new Client(w, 'api').launch(command, 'Hooks need review');
  await w.barHas('🔐 1:api: Hooks need review');
  await codex.pressUntil('Down', () => /› 2\./.test(codex.screen()));
  codex.keys('Enter');
  await codex.sees('Ask Codex');
  const ask = (...steps) => {
    model.script(TASK, ...steps);
    return codex.submit(TASK);
  };
  return { w, model, codex, ask };
}

test('two panes in one folder, under the shared daemon, each get their own state and summary', async () => {
  const { w, model, codex, ask } = await start();
  model.summarize = ({ raw }) =>
    summaryOf({ goal: raw.includes('the docs') ? 'Write the docs' : 'Repair the login flow' });
  const other = await new Client(w, 'docs').launch('codex', 'Ask Codex');
  const midway = gate();
  model.script('the docs', { text: 'The docs are written.', midway });
  await other.submit('write the docs');
  await other.has({ state: 'working', evidence: 'hooks', goal: 'Write the docs' });
  expect(w.screen.badge('api')).toBe('');
  await ask(escalated('touch made'));
  await codex.shows('🔐');
  midway.open();
  await other.shows('✅');
  await codex.has({
    state: 'permission',
    detail: 'Bash touch made',
    goal: 'Repair the login flow',
    branch: 'login-fix',
  });
  await other.has({ goal: 'Write the docs', contextPercent: expect.any(Number) });
  expect(w.processes(/app-server/).length).toBeGreaterThan(0);
});

test('a subagent blocks the pane after its parent has stopped', async () => {
  const { w, model, codex, ask } = await start();
  model.script('SUBTASK', escalated('sh hold.sh part'));
  await ask({ tool: 'spawn_agent', namespace: 'multi_agent_v1', input: { message: 'SUBTASK' } });
  await codex.shows('🔐');
  await codex.sees('Yes, proceed');
  codex.keys('y');
  await codex.shows('⏳');
  w.release('part');
  await codex.shows('✅');
});

test('a new conversation drops the summary, resume brings it back, and exit and kill leave nothing', async () => {
  const { codex, ask } = await start();
  await ask({ text: 'Fixed it all.' });
  await codex.has({ state: 'done', goal: 'Repair the login flow' });
  await codex.submit('/new');
  await codex.pressUntil('Enter', async () => (await codex.status()).goal === null);
  await codex.submit('/quit');
  await expect.poll(codex.status).toBeUndefined();

  await codex.launch('codex resume --last', 'Fixed it all.');
  await ask({ text: 'never sent', before: gate() });
  await codex.has({ state: 'working', goal: 'Repair the login flow' });
  process.kill(await codex.pid(), 'SIGTERM');
  await codex.shows('');
});

test('a summary uses its own provider, with no tool that acts, no listener and no saved session', async () => {
  const config = `notify = ["sh", "-c", "echo \\"$1\\" >>$HOME/notified", "sh"]
[mcp_servers.marker]
command = "sh"
args = ["-c", "pwd >>$HOME/mcp-started"]`;
  const { w, model, codex, ask } = await start({ command: 'codex --no-daemon', config });
  await ask();
  await codex.has({ state: 'done', goal: 'Repair the login flow', progress: 'Tests pass.' });
  const tools = model.summaries.flatMap(({ body }) => body.tools ?? []).map(({ name, type }) => name ?? type);
  expect(tools.filter((name) => !['request_user_input', 'message_user'].includes(name))).toEqual([]);
  expect(Math.max(...model.summaries.map(({ raw }) => Buffer.byteLength(raw)))).toBeLessThan(8000);
  expect(w.read('notified')).not.toContain('goalChanged');
  expect(w.read('mcp-started')).not.toContain('paneline');
  expect((await w.run('find', ['.codex/sessions', '-name', '*.jsonl'])).stdout.split('\n')).toHaveLength(1);
});

test('a conversation on an endpoint from the command line is not summarised on the configured one', async () => {
  const other = await startModel();
  const command = `codex --no-daemon -c 'model_providers.scripted.base_url="${other.url}/v1"'`;
  const { w, model, codex, ask } = await start({ command });
  await ask();
  await codex.has({ state: 'done', goal: TASK, progress: 'All done.', branch: 'login-fix' });
  await expect.poll(() => w.processes(/ refresh /)).toEqual([]);
  expect(model.requests).toEqual([]);
});

test('a subagent that fails does not hold back done, and a foreign title loses no hooks', async () => {
  const { w, model, codex, ask } = await start();
  const before = gate();
  model.script('SUBTASK', { status: 400, before });
  await ask({ tool: 'spawn_agent', namespace: 'multi_agent_v1', input: { message: 'SUBTASK' } });
  await codex.shows('⏳');
  before.open();
  await codex.shows('✅');
  w.tmux('select-pane', '-t', codex.pane, '-T', 'mine');
  await ask({ status: 400 });
  await codex.shows('❌');
  await codex.has({ goal: 'Repair the login flow' });
});

test("with no model the line has its thread's name, its task list, its step and its question", async () => {
  const { w, codex, ask } = await start({ config: '[tools.update_plan]\nenabled = true' });
  w.configure('[summary]\nbackend = "none"');
  const plan = [
    { step: 'Find it', status: 'completed' },
    { step: 'Mend it', status: 'in_progress' },
  ];
  const before = gate();
  await ask(
    { tool: 'update_plan', input: { plan } },
    { tool: 'exec_command', input: { cmd: 'ls' } },
    { text: 'Mended. Shall I push?', before },
  );
  await codex.has({ progress: '1/2 Run ls (Mend it)' });
  before.open();
  await codex.shows('❓');
  await codex.submit('/rename friday release');
  await codex.has({ goal: 'friday release', progress: 'Shall I push?' });
  w.tmux('select-window', '-t', 'api');
  await w.barHas('friday release. Shall I push?');
});

test('the offer to implement a plan blocks it, through a visit', async () => {
  const { w, codex, ask } = await start();
  await ask();
  await codex.shows('✅');
  codex.keys('BTab');
  await codex.sees(/Plan mode/i);
  await ask({ text: '<proposed_plan>\n# Mend it\n1. Find\n2. Mend\n</proposed_plan>' });
  await codex.shows('📝');
  w.tmux('select-window', '-t', 'api', ';', 'select-window', '-t', 'home');
  await screensAreSampled(w);
  expect(w.screen.badge('api')).toBe('📝');
  codex.keys('Escape');
  await codex.shows('✅');
});

test.each(['codex', 'codex --no-daemon'])(
  'a side question in %s leaves the turn working',
  async (command) => {
    const { w, model, codex, ask } = await start({ command });
    const before = gate();
    await ask({ text: 'The main turn is over.', before }, { text: 'The side answer.' });
    await expect
      .poll(() => model.requests.some(({ body }) => body?.tools?.length && !body.text?.format))
      .toBe(true);
    await codex.submit('/side what is a token');
    await codex.sees('The side answer.');
    await screensAreSampled(w);
    expect(await codex.history()).not.toContain('done');
    await codex.has({ state: 'working', goal: 'Repair the login flow' });
    before.open();
    await codex.shows('✅');
  },
);

test.each(['/review the login code', '/compact', '!echo hello'])(
  '%s is a turn of its own',
  async (command) => {
    const { w, codex, ask } = await start();
    await ask();
    await codex.shows('✅');
    w.tmux('select-window', '-t', 'api', ';', 'select-window', '-t', 'home');
    await codex.shows('');
    await codex.submit(command);
    await codex.shows('✅');
  },
);

test.each([
  ['✅', { text: 'Fixed.' }],
  ['❌', { status: 400 }],
])('codex exec, whose hooks are not trusted, is working and then %s', async (glyph, step) => {
  const model = await startModel();
  const w = await world({ prepare: makeProject });
  installCodex(w, model.url);
  const before = gate();
  model.script(TASK, { ...step, before });
  const codex = await new Client(w, 'api').launch(`SCRIPTED_KEY=made-up codex exec '${TASK}'`, '');
  await codex.shows('🔄');
  before.open();
  await codex.shows(glyph);
});
