import { mkdirSync, rmSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startModel, summaryOf } from '../support/model.js';
import { gate, serve } from '../support/server.js';
import { world } from '../support/world.js';

const STATE = '.local/state/paneline';

async function start() {
  const model = await startModel();
  const w = await world({ env: model.env });
  return { w, model, agent: await w.agent('api') };
}

test('doctor says why no model is asked, until one is', async () => {
  const { w, model, agent } = await start();
  agent.env.CLAUDE_CODE_USE_NEW_CLOUD = '1';
  await agent.finish();
  expect(model.requests).toEqual([]);
  for (const args of [[], ['--pane', agent.pane]]) {
    expect(await w.paneline('doctor', ...args)).toMatchObject({
      exitCode: 0,
      stdout: expect.stringMatching(/CLAUDE_CODE_USE_NEW_CLOUD is set.*\n.*start the agent without it/),
    });
  }
  delete agent.env.CLAUDE_CODE_USE_NEW_CLOUD;
  await agent.finish();
  expect((await w.paneline('doctor')).stdout).not.toContain('NEW_CLOUD');
});

test('a hook that names no process gets its summary', async () => {
  const { w, model } = await start();
  const pane = w.window('hand');
  const payload = { hook_event_name: 'Stop', session_id: 's', cwd: w.home, last_assistant_message: 'Done.' };
  await w.run('paneline', ['hook', 'claude'], { input: JSON.stringify(payload), env: w.paneEnv(pane) });
  expect(model.summaries).toHaveLength(1);
});

test('a refused key pauses only itself, and fails doctor only while a pane uses it', async () => {
  const { w, model, agent } = await start();
  const other = await w.agent('web', { env: { ANTHROPIC_API_KEY: 'revoked-key' } });
  const isRevoked = ({ headers }) => JSON.stringify(headers).includes('revoked-key');
  model.summarize = (request) => (isRevoked(request) ? { status: 401 } : summaryOf());
  for (const each of [other, other, agent, other]) await each.finish();
  expect(model.summaries.map(isRevoked)).toEqual([true, true, true, false, false]);
  expect((await w.run('grep', ['-r', 'revoked-key', STATE])).stdout).toBe('');
  expect((await w.paneline('doctor')).exitCode).toBe(1);
  w.tmux('kill-pane', '-t', other.pane);
  await expect.poll(async () => (await w.paneline('doctor')).exitCode).toBe(0);
});

test("a ledger without routes keeps the day's count", async () => {
  const { w, model, agent } = await start();
  const agents = { claude: { backend: 'Anthropic API', failures: 0, at: Date.now() } };
  w.write(`${STATE}/usage.json`, { day: new Date().toDateString(), calls: 999, tokens: 5, agents });
  await agent.finish();
  expect(model.summaries).toHaveLength(1);
});

test('an unusable summaries folder is logged, and doctor finds it', async () => {
  const { w, agent } = await start();
  await agent.finish();
  rmSync(w.path(`${STATE}/summaries`), { recursive: true });
  w.write(`${STATE}/summaries`, 'a file');
  expect(await w.paneline('doctor')).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('Summaries cannot be saved'),
  });
  await agent.finish();
  expect(w.read(`${w.live}/faults.jsonl`)).toContain('summaries');
});

test('an opt-out stops a job that is waiting for its turn', async () => {
  const { w, model, agent } = await start();
  const before = gate();
  model.summarize = () => ({ ...summaryOf(), before });
  await agent.prompt();
  await expect.poll(() => model.summaries.length).toBe(1);
  const newest = () => w.read(`${STATE}/summaries/claude-${agent.session}.json.newest`);
  const ticket = newest();
  await agent.stop();
  await expect.poll(newest).not.toBe(ticket);
  w.configure('[summary]\nenabled = false');
  before.open();
  await agent.settled;
  expect(model.summaries).toHaveLength(1);
});

test("a killed hook's folder expires, and a running one's stays", async () => {
  const { w, agent } = await start();
  for (const name of ['run-old', 'run-new']) mkdirSync(w.path(`${STATE}/${name}/part`), { recursive: true });
  utimesSync(w.path(`${STATE}/run-old`), 0, 0);
  await agent.finish();
  expect([w.exists(`${STATE}/run-old`), w.exists(`${STATE}/run-new`)]).toEqual([false, true]);
});

test('a redirect is not followed', async () => {
  const { w, model, agent } = await start();
  const front = await serve((_, response) =>
    response.writeHead(307, { location: `${model.url}/v1/messages` }).end(),
  );
  agent.env.ANTHROPIC_BASE_URL = front.url;
  await agent.finish();
  expect(front.requests).toHaveLength(2);
  expect(model.requests).toEqual([]);
  expect((await w.paneline('doctor')).stdout).toMatch(/last call failed.*307/);
});
