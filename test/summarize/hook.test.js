import { statSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startModel, summaryOf } from '../support/model.js';
import { gate } from '../support/server.js';
import { world } from '../support/world.js';

async function start({ env, ...options } = {}) {
  const model = await startModel();
  const w = await world({ env: { ...model.env, ...env }, ...options });
  const pane = w.window('api');
  w.tmux('select-window', '-t', 'api');
  const agent = await w.agent('api', { pane });
  return { w, model, agent };
}

const promptOf = ({ body }) => JSON.parse(body.messages[0].content);

/** A `claude` that records how it was run. */
function fakeClaude(w, output = { result: summaryOf({ goal: 'From the client' }).text }) {
  w.write('output', output);
  w.script(
    'claude',
    'cat >"$HOME/stdin"; { env; printf "%s\\n" "$@"; } >>"$HOME/claude-run"; cat "$HOME/output"',
  );
}

test('the prompt stands in until the model answers, the better wording wins once, and the goal then holds', async () => {
  const { w, model, agent } = await start();
  const before = gate();
  model.summarize = () => ({ ...summaryOf({ goal: 'Fix a bug', progress: 'Reading.' }), before });
  await agent.prompt('Fix the login bug');
  await w.barHas('Fix the login bug');
  await w.shows('api', '🔄');
  before.open();
  await w.barHas('Fix a bug. Fix the login bug');

  model.summarize = () => summaryOf({ progress: 'Patched.' });
  await agent.stop('I patched it.');
  await w.barHas('Repair the login flow. Patched.');
  expect(promptOf(model.summaries[1])).toEqual({
    previous: { goal: 'Fix a bug', provisional: true },
    turn: 'finished',
    conversation: [{ user: 'Fix the login bug' }, { agent: 'I patched it.' }],
  });
  expect(model.summaries[1].body).toMatchObject({
    model: 'claude-haiku-5-5',
    output_config: { format: { type: 'json_schema' } },
  });

  model.summarize = () => summaryOf({ goal: 'Other words', progress: 'Committed.' });
  await agent.prompt('commit it');
  await w.barHas('Repair the login flow. commit it');
  await agent.stop('It is committed.');
  await w.barHas('Repair the login flow. Committed.');
  await agent.settled;
  expect(model.summaries).toHaveLength(3);
});

test('another task has its goal before any tool is called, for two calls, and a repeated hook costs none', async () => {
  const { w, model, agent } = await start();
  await agent.finish();
  model.summarize = () => summaryOf({ goal: 'Write the manual', goalChanged: true });
  await agent.prompt('Now the docs');
  await w.barHas('Write the manual. Now the docs');
  await agent.settled;
  await agent.hook('UserPromptSubmit', { prompt: 'Also keep the manual short' });
  await agent.settled;
  model.summarize = () => summaryOf({ goal: 'Write the manual' });
  for (const _ of [1, 2]) await agent.stop('Written.').then(() => agent.settled);
  expect(model.summaries).toHaveLength(4);
  expect(promptOf(model.summaries[3]).conversation).toEqual([
    { user: 'Now the docs' },
    { agent: 'Written.' },
  ]);
});

test.each([
  ['fails', '', { status: 500 }],
  ['is over the cap', '[summary]\ndaily_calls = 2'],
])(
  'when the call %s after the task has changed, the line is made without a model',
  async (_, settings, failure) => {
    const { w, model, agent } = await start({ settings });
    await agent.finish();
    await w.barHas('Repair the login flow');
    model.summarize = () => failure;
    await agent.finish('Add CSV export to the reports', 'The export is added.');
    await w.barHas('Add CSV export to the reports. The export is added.');
  },
);

test('a question shows at once, outlasts a visit, and goes when the model overrules it or it is marked read', async () => {
  const model = await startModel();
  const w = await world({ env: model.env });
  const [agent, before] = [await w.agent('api'), gate()];
  model.summarize = () => ({ ...summaryOf(), before });
  await agent.stop('Both would work.\n\nShall I use **Redis**?');
  await w.barHas('❓ 1:api: Shall I use Redis?');
  before.open();
  await w.shows('api', '✅');

  model.summarize = () => summaryOf({ asksUser: true });
  await agent.finish('yes', 'It is set up. Which port do you want?');
  w.tmux('select-window', '-t', 'api');
  await w.barHas('Repair the login flow. Which port do you want?');
  w.tmux('select-window', '-t', 'home');
  await w.barHas('❓ 1:api: Which port do you want?');
  expect(await w.paneline('mark', 'read', '--pane', agent.pane)).toMatchObject({ exitCode: 0 });
  await w.shows('api', '');
});

test('calls are merged, one at a time, and the latest turn is never skipped', async () => {
  const { w, model, agent } = await start();
  await agent.finish();
  const before = gate();
  model.summarize = ({ raw }) => ({ ...summaryOf({ progress: raw.match(/reply \d/g).at(-1) }), before });
  const newest = () => w.read(`.local/state/paneline/summaries/claude-${agent.session}.json.newest`);
  for (const turn of [1, 2, 3, 4]) {
    const ticket = newest();
    await agent.prompt(`go on ${turn}`);
    await agent.stop(`reply ${turn}`);
    await expect.poll(newest).not.toBe(ticket);
    await expect.poll(() => model.summaries.length).toBe(3);
  }
  before.open();
  await agent.settled;
  expect(model.summaries).toHaveLength(4);
  await w.barHas('Repair the login flow. reply 4');
});

test('a long turn is summarised again', async () => {
  const { w, model, agent } = await start({ settings: '[summary]\nrefresh_minutes = 0.01' });
  await agent.prompt();
  await w.barHas('Repair the login flow');
  model.summarize = () => summaryOf({ goal: 'Renew expired sessions', goalChanged: true });
  agent.calls('Bash', { description: 'Read the session store' });
  await expect
    .poll(() => agent.toolsRan().then(w.screen.bar), { interval: 300 })
    .toContain('Renew expired sessions. Read the session store');
});

test.each([
  ['401', { status: 401 }],
  ['429', { status: 429, headers: { 'retry-after': '120' } }],
  ['500', { status: 500 }],
  ['nonsense', { text: '<html>' }],
  ['a refusal', { ...summaryOf({ goal: 'No', goalChanged: true }), stopReason: 'refusal' }],
])('after %s the last good goal stays, with the reply as progress', async (_, failure) => {
  const { w, model, agent } = await start();
  await agent.finish();
  model.summarize = () => failure;
  await agent.finish('More', 'Did more.');
  await w.barHas('Repair the login flow. Did more.');
  expect(model.summaries).toHaveLength(3);
  expect(await w.paneline('doctor')).toMatchObject({
    exitCode: failure.status === 401 ? 1 : 0,
    stdout: expect.stringContaining('last call failed'),
  });
});

test('a model that keeps failing is left alone for a while', async () => {
  const { model, agent } = await start();
  model.summarize = () => ({ status: 500 });
  for (const turn of [1, 2, 3]) await agent.finish(`Turn ${turn}`);
  expect(model.summaries).toHaveLength(3);
});

test('a model that hangs holds up nothing, and its hook ends', async () => {
  const { w, model, agent } = await start();
  model.summarize = () => ({ before: gate() });
  await agent.stop('Finished anyway.');
  await w.shows('api', '✅');
  await w.barHas('Finished anyway.');
  expect(await agent.settled).toMatchObject([{ exitCode: 0 }, { exitCode: 0, stdout: '', stderr: '' }]);
});

test('the daily cap holds across panes', async () => {
  const { w, model, agent } = await start({ settings: '[summary]\ndaily_calls = 3' });
  const agents = [agent, await w.agent('web'), await w.agent('docs')];
  await Promise.all(agents.map((each) => each.finish()));
  expect(model.summaries).toHaveLength(3);
});

test('credentials are neither sent, stored nor drawn, and what is stored is private', async () => {
  const { w, model, agent } = await start();
  const secret = `ghp_${'Zq8'.repeat(12)}`;
  model.summarize = () => summaryOf({ progress: `Used ${secret}` });
  await agent.finish(`Deploy with ${secret}`, `Deployed with ${secret}`);
  await agent.ask(`curl -H "Authorization: Bearer ${secret}"`);
  await w.shows('api', '🔐');
  await w.barHas('Used [masked]');
  expect(model.summaries.map(({ raw }) => raw).join()).not.toContain(secret);
  await expect
    .poll(async () => (await w.run('grep', ['-rl', secret, w.live, '.local/state'])).stdout)
    .toBe('');
  for (const folder of [w.live, w.path('.local/state/paneline')])
    expect(statSync(folder).mode & 0o077).toBe(0);
});

test.each(['enabled = false', 'exclude = ["~"]'])('with %s nothing is sent or shown', async (setting) => {
  const { w, model, agent } = await start({ settings: `[summary]\n${setting}` });
  await agent.finish('A private matter');
  await w.shows('api', '✅');
  expect(w.screen.bar()).not.toMatch(/private|Fixed/);
  expect(model.requests).toEqual([]);
});

test('a conversation stays excluded after it leaves the folder, and when it is resumed', async () => {
  const { w, model, agent } = await start({ settings: '[summary]\nexclude = ["~/secret"]' });
  for (const folder of ['secret/part', 'open']) {
    agent.cwd = w.repository(folder).cwd;
    await agent.finish('A private matter');
  }
  await agent.hook('SessionEnd');
  await agent.hook('SessionStart', { source: 'resume' });
  await agent.finish('More');
  await w.shows('api', '✅');
  expect(model.requests).toEqual([]);
});

test('with a settings file that cannot be read, nothing is sent', async () => {
  const { w, model, agent } = await start();
  w.configure('[summary]\nenabeld = false');
  await expect.poll(w.screen.screen).toContain('there is no setting summary.enabeld');
  await agent.finish();
  expect(model.requests).toEqual([]);
  expect(await w.statusOf(agent.pane)).toMatchObject({ goal: null, progress: null });
  expect((await w.paneline('doctor')).stdout).toContain('there is no setting summary.enabeld');
});

test('a summary that arrives after /clear is dropped, and returns on resume until it expires', async () => {
  const { w, model, agent } = await start();
  const [before, first] = [gate(), agent.session];
  const switchTo = async (session, source) => {
    await agent.hook('SessionEnd');
    agent.newSession(session);
    await agent.hook('SessionStart', { source });
    await agent.settled;
  };
  model.summarize = () => ({ ...summaryOf(), before });
  await agent.prompt('Old task');
  await expect.poll(() => model.summaries.length).toBe(1);
  const clearing = switchTo(undefined, 'clear');
  await w.barLacks('Old task');
  before.open();
  await clearing;
  await agent.context(7);
  await w.barHas('7% ctx');
  expect(w.screen.bar()).not.toContain('Repair');

  await switchTo(first, 'resume');
  await w.barHas('Repair the login flow');
  await switchTo(undefined, 'clear');
  utimesSync(w.path(`.local/state/paneline/summaries/claude-${first}.json`), 0, 0);
  await switchTo(first, 'resume');
  await w.barHas('Old task');
});

test('a key that the agent does not use is not billed', async () => {
  const { w, model, agent } = await start();
  w.write('.claude.json', { oauthAccount: {} });
  fakeClaude(w);
  await agent.finish();
  await w.barHas('From the client');
  expect(model.requests).toEqual([]);
  expect(w.read('claude-run')).not.toMatch(/ANTHROPIC_API_KEY|^TMUX=|--bare/m);
  expect(w.read('stdin')).toContain('Fix the login bug');
});

test("no client is run where the project's settings choose the agent's account", async () => {
  const { w, agent } = await start({ env: { ANTHROPIC_API_KEY: '' } });
  fakeClaude(w);
  agent.cwd = w.repository('work').cwd;
  w.write('work/.claude/settings.local.json', { apiKeyHelper: 'print-work-key' });
  await agent.finish();
  await w.barHas('Fix the login bug. Fixed it.');
  expect(w.exists('claude-run')).toBe(false);
});

test('a cloud provider goes through claude -p, and its error is no summary', async () => {
  const { w, model, agent } = await start({ env: { CLAUDE_CODE_USE_BEDROCK: '1' } });
  fakeClaude(w, { is_error: true, result: 'Not logged in' });
  await agent.finish();
  await w.barHas('Fix the login bug. Fixed it.');
  expect(w.read('claude-run')).toContain('--safe-mode');
  expect(model.requests).toEqual([]);
});

test('a claude -p that fires our own hook again starts no second summary', async () => {
  const { w, agent } = await start({ env: { ANTHROPIC_API_KEY: '' } });
  w.write('payload', agent.payload({ hook_event_name: 'Stop', last_assistant_message: 'Inner' }));
  w.script('claude', 'echo run >>"$HOME/runs"; paneline hook claude <"$HOME/payload"');
  await agent.stop();
  await agent.settled;
  expect(w.read('runs')).toBe('run\n');
});

test('settings choose the back end, model and base URL', async () => {
  const other = await startModel();
  const { model, agent } = await start({
    settings: `[summary]\nbackend = "api"\nmodel = "claude-opus-5-6"\nbase_url = "${other.url}"`,
  });
  await agent.stop();
  await agent.settled;
  expect(model.requests).toEqual([]);
  expect(other.summaries[0].body.model).toBe('claude-opus-5-6');
  expect(other.summaries[0].body.thinking).toBeUndefined();
});
