import { expect, test } from 'vitest';
import { Client } from '../support/client.js';
import { installGemini, makeProject } from '../support/install-clients.js';
import { startModel } from '../support/model.js';
import { gate } from '../support/server.js';
import { world } from '../support/world.js';

const TASK = 'fix the login bug';
const shell = (command) => ({ tool: 'run_shell_command', input: { command, description: 'A step' } });

async function start({ command = 'gemini', trusted = true } = {}) {
  const model = await startModel();
  const prepare = (box) => {
    makeProject(box);
    installGemini(box, model.url, { trusted });
  };
  const w = await world({ prepare });
  const gemini = await new Client(w, 'api').launch(command, 'Type your message');
  await gemini.has({ agent: 'gemini', evidence: trusted ? 'hooks' : 'screen' });
  const ask = (...steps) => {
    model.script(TASK, ...steps);
    return gemini.submit(TASK);
  };
  return { w, model, gemini, ask };
}

test("a subagent's dialog blocks the pane", async () => {
  const { model, gemini, ask } = await start();
  model.script('SUBTASK', shell('touch made'), {
    tool: 'complete_task',
    input: { result: { response: 'Part finished.' } },
  });
  await ask({ tool: 'invoke_agent', input: { agent_name: 'generalist', prompt: 'SUBTASK' } });
  await gemini.shows('🔐');
  await gemini.pressUntil('Enter', async () => (await gemini.status()).state === 'done');
  await gemini.shows('✅');
});

test('the summary is made without a model, goes on /clear and returns on resume', async () => {
  // This variable makes Gemini strip TMUX from its hooks.
  const { model, gemini, ask } = await start({
    command: 'GITHUB_SHA=1 GEMINI_CLI_TRUST_WORKSPACE=true gemini',
  });
  await ask({ text: 'Fixed it all.' });
  await gemini.has({
    state: 'done',
    goal: TASK,
    progress: 'Fixed it all.',
    branch: 'login-fix',
    contextPercent: 5,
  });
  expect(model.summaries).toEqual([]);
  await gemini.submit('/clear');
  await gemini.has({ state: 'idle', goal: null, contextPercent: null });
  await gemini.submit('/quit');
  await expect.poll(gemini.status).toBeUndefined();

  await gemini.launch('gemini --resume 1', 'Fixed it all.');
  await gemini.has({ evidence: 'hooks' });
  await ask({ text: 'never sent', before: gate() });
  await gemini.has({ state: 'working', goal: TASK });
  process.kill(await gemini.pid(), 'SIGKILL');
  await gemini.shows('');
});

test('in an untrusted folder, where no hook runs, the title gives the badge', async () => {
  const { gemini, ask } = await start({ trusted: false });
  const before = gate();
  await ask({ ...shell('touch made'), before });
  await gemini.shows('🔄');
  before.open();
  await gemini.shows('🔐');
  await gemini.sees('Allow once');
  gemini.keys('Enter');
  await gemini.shows('');
  expect(await gemini.history()).not.toContain('done');
});

test('a running tool is the progress, and a closing question the badge', async () => {
  const { w, gemini, ask } = await start({ command: 'gemini --yolo' });
  await ask(shell('sh hold.sh slow'), { text: 'Mended. Shall I push?' });
  await gemini.has({ state: 'working', progress: 'A step' });
  w.release('slow');
  await w.barHas('❓ 1:api: Shall I push?');
});
