// One day's work, with every agent, after nothing but `paneline setup`.
import { expect, test } from 'vitest';
import { REAL_AGENTS } from '../support/agents.js';
import { Client } from '../support/client.js';
import { makeProject } from '../support/install-clients.js';
import { startModel, summaryOf } from '../support/model.js';
import { gate } from '../support/server.js';
import { world } from '../support/world.js';

const TASK = 'fix the login bug';
const OTHER_TASK = 'write the billing docs';
const TEN_MINUTES = 600_000;

async function start(agent) {
  const model = await startModel();
  model.summarize = ({ raw }) =>
    summaryOf({ goal: raw.includes(OTHER_TASK) ? 'Document billing' : 'Repair the login flow' });
  const prepare = (box) => {
    makeProject(box);
    return agent.install(box, model);
  };
  const w = await world({ prepare });
  const client = new Client(w, 'api');
  const [dialog, key] = agent.firstDialog ?? [agent.ready];
  await client.launch(agent.command, dialog);
  if (key) await client.pressUntil(key, () => !client.screen().includes(dialog));
  await client.sees(agent.ready);
  let turns = 0;
  const ask = (...steps) => {
    model.script(TASK, ...steps);
    return client.submit(turns++ === 0 ? TASK : `ok ${turns}`);
  };
  return { w, model, client, ask };
}

async function finishes({ agent, w, model, client, ask }) {
  const before = gate();
  await ask({ text: 'Fixed it all.', before });
  await client.shows('🔄');
  before.open();
  await client.shows('✅');
  await client.has({ agent: agent.name, evidence: agent.evidence });
  w.tmux('select-window', '-t', 'api');
  await w.barHas(agent.hasModel ? 'Repair the login flow. Tests pass.' : `${TASK}. Fixed it all.`);
  await w.barHas(`login-fix │ ${agent.context}`);
  w.tmux('select-window', '-t', 'home');
  await client.shows('');
  expect(model.summaries.length > 0).toBe(agent.hasModel);
  expect(await w.paneline('doctor')).toMatchObject({ exitCode: 0 });
}

async function isApproved({ agent, w, client, ask }) {
  await ask(agent.run('touch made; sh hold.sh slow'));
  await client.shows('🔐');
  await client.sees(agent.dialog);
  await client.pressUntil(agent.approve, () => !client.screen().includes(agent.dialog));
  await client.has({ state: 'working', progress: expect.stringContaining(agent.step) });
  await client.shows('🔄');
  w.release('slow');
  await client.shows('✅');
}

async function isDenied({ agent, client, ask }) {
  await ask(agent.run('touch other'));
  await client.shows('🔐');
  await client.sees(agent.dialog);
  await client.pressUntil(agent.deny, () => !client.screen().includes(agent.dialog));
  if (agent.asksWhy) await client.pressUntil('Enter', () => !client.screen().includes('esc cancel'));
  await client.shows(agent.denied);
}

async function asks({ agent, w, client, ask }) {
  const [key, mode] = agent.asksOnlyIn ?? [];
  if (key) client.keys(key);
  if (mode) await client.sees(mode);
  await ask(agent.question, { text: 'Postgres it is.' });
  await w.barHas('❓ 1:api: Which database?');
  // Codex holds a dialog back for as long as keys are being pressed.
  await client.sees('Which database?');
  await client.pressUntil('Enter', () => client.screen().includes('Postgres it is.'));
  await client.shows('✅');
}

async function isInterrupted({ agent, w, model, client, ask }) {
  const requests = model.requests.length;
  await ask({ text: 'never sent', before: gate() });
  await client.shows('🔄');
  await expect.poll(() => model.requests.slice(requests).some(({ body }) => body?.tools?.length)).toBe(true);
  const seen = (await client.history()).length;
  client.keys(agent.interrupt);
  // OpenCode wants the key twice, and others quit or rewind on a second one.
  if (agent.interruptsTwice) await client.pressUntil('Escape', () => w.screen.badge('api') === '');
  await client.shows('');
  expect((await client.history()).slice(seen)).toEqual(['idle']);
  client.keys('C-u');
}

async function fails({ client, ask }) {
  await ask({ status: 400, always: true });
  await client.shows('❌');
  await client.has({ detail: expect.stringContaining('Scripted failure') });
}

async function sharesTheFolder({ agent, w, model, client }) {
  // A client may show its first dialog at a later start too.
  const [dialog, key] = agent.firstDialog ?? [];
  const ready = key ? new RegExp(`${dialog}|${agent.ready}`) : agent.ready;
  const other = await new Client(w, 'docs').launch(agent.command, ready);
  if (key) await other.pressUntil(key, () => !other.screen().includes(dialog));
  model.script(OTHER_TASK, agent.run('touch docs'));
  await other.submit(OTHER_TASK);
  await other.shows('🔐');
  await other.has({ goal: agent.hasModel ? 'Document billing' : OTHER_TASK });
  expect(w.screen.badge('api')).toBe('❌');
  process.kill(await other.pid(), 'SIGKILL');
  await other.shows('');
  await client.has({ goal: agent.hasModel ? 'Repair the login flow' : TASK });
}

async function startsAnew({ agent, client }) {
  await client.submit(agent.renew);
  await client.pressUntil('Enter', async () => (await client.status()).goal === null);
  await client.has({ state: 'idle', progress: null });
}

test.each(REAL_AGENTS.map((agent) => [agent.label, agent]))(
  '%s: a turn, an approval, a denial, a question, an interrupt, an error, a second pane, a kill and a new conversation',
  async (_, agent) => {
    const scene = { agent, ...(await start(agent)) };
    for (const part of [
      finishes,
      isApproved,
      isDenied,
      asks,
      isInterrupted,
      fails,
      sharesTheFolder,
      startsAnew,
    ])
      await part(scene);
  },
  TEN_MINUTES,
);
