// Turns that start or end in a way that the scenario does not reach.
import { expect, test } from 'vitest';
import { REAL_AGENTS } from '../support/agents.js';
import { Client } from '../support/client.js';
import { makeProject } from '../support/install-clients.js';
import { startModel } from '../support/model.js';
import { gate } from '../support/server.js';
import { world } from '../support/world.js';

const TASK = 'fix the login bug';

async function start(label) {
  const agent = REAL_AGENTS.find((each) => each.label === label);
  const model = await startModel();
  const prepare = (box) => {
    makeProject(box);
    return agent.install(box, model);
  };
  const w = await world({ prepare });
  const client = new Client(w, 'api');
  async function launch() {
    const [dialog, key] = agent.firstDialog ?? [agent.ready];
    await client.launch(agent.command, dialog);
    if (key) await client.pressUntil(key, () => !client.screen().includes(dialog));
    await client.sees(agent.ready);
  }
  return { agent, model, w, client, launch };
}

test("a subagent of Copilot CLI shows its approval, and its end is not the turn's", async () => {
  const { agent, model, client, launch } = await start('Copilot CLI');
  const held = gate();
  const input = { name: 'look', description: 'Look', prompt: 'subjob', agent_type: 'general-purpose' };
  model.script(TASK, { tool: 'task', input: { ...input, mode: 'sync' } }, { text: 'Fixed.', before: held });
  model.script('subjob', agent.run('touch made'), { text: 'Looked around.' });
  await launch();
  await client.submit(TASK);
  await client.sees(agent.dialog);
  await client.has({ state: 'permission', goal: TASK });
  await client.pressUntil(agent.approve, () => !client.screen().includes(agent.dialog));
  await expect.poll(() => model.requests.some(({ raw }) => raw.includes('Looked around.'))).toBe(true);
  await client.has({ state: 'working', goal: TASK });
  held.open();
  await client.has({ state: 'done', progress: 'Fixed.' });
  expect((await client.history()).filter((state) => state === 'done')).toHaveLength(1);
});

test.each([
  ['Kimi Code', 'kimi -p', { text: 'Fixed.' }, { state: 'done', progress: 'Fixed.' }],
  ['Kimi Code', 'kimi -p', { status: 400 }, { state: 'error' }],
  ['Qwen Code', 'qwen', { text: 'Fixed.' }, { state: 'done', progress: 'Fixed.' }],
])('%s: the outcome of `%s PROMPT` outlives it, for %j', async (label, command, answer, outcome) => {
  const { model, w, client } = await start(label);
  model.script(TASK, { ...answer, always: true });
  w.type(client.pane, `${command} '${TASK}'`);
  await expect
    .poll(async () => (await w.paneline('doctor', '--pane', client.pane)).stdout)
    .toContain(', ended');
  await client.has(outcome);
});

test("Kimi Code's /undo takes the line back", async () => {
  const { model, client, launch } = await start('Kimi Code');
  const other = 'Now write the billing export for invoices';
  model.script(TASK, { text: 'Fixed.' }, { text: 'Exported.' });
  await launch();
  await client.submit(TASK);
  await client.has({ state: 'done', progress: 'Fixed.' });
  await client.submit(other);
  await client.has({ state: 'done', goal: other, progress: 'Exported.' });
  await client.submit('/undo 1');
  await client.has({ state: 'idle', goal: TASK, progress: 'Fixed.' });
});
