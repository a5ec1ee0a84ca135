// A summary arrives through whatever the agent itself gets through.
import { expect, test } from 'vitest';
import { startGitHub } from '../support/github.js';
import { startModel, summaryOf } from '../support/model.js';
import { sandbox, world } from '../support/world.js';

async function start({ env, tls, ...options } = {}) {
  const model = await startModel({ tls });
  const w = await world({ env: { ...model.env, ...env }, ...options });
  const agent = await w.agent('api');
  w.tmux('select-window', '-t', 'api');
  return { w, model, agent };
}

const rejects = (test, status, message) => (request) =>
  test(request.body) ? { status, message } : summaryOf();
const hasOnly = (name, status, message) => rejects(({ model }) => model !== name, status, message);

test.each([
  [
    'the schema',
    rejects((body) => body.output_config, 400, 'output_config: Extra inputs are not permitted'),
    { thinking: { type: 'disabled' } },
  ],
  [
    'the thinking parameter',
    rejects((body) => body.thinking, 400, 'This model does not support thinking.type'),
    { output_config: {} },
  ],
  [
    'both, without saying so',
    rejects((body) => body.thinking || body.output_config, 422),
    { model: 'claude-haiku-5-5' },
  ],
  ["all but the agent's small model", hasOnly('small', 404), { model: 'small' }],
  ["all but the conversation's model", hasOnly('large', 400, 'Invalid model name'), { model: 'large' }],
  ['a model as if it were down', hasOnly('small', 503, 'No channel for this model'), { model: 'small' }],
])(
  'an endpoint that rejects %s gives a summary, and is asked only that way from then on',
  async (_, answer, body) => {
    const { w, model, agent } = await start({ env: { ANTHROPIC_SMALL_FAST_MODEL: 'small' } });
    model.summarize = answer;
    await agent.statusLine({ model: { id: 'large[1m]' }, context_window: { used_percentage: 7 } });
    await w.barHas('7% ctx');
    await agent.prompt();
    await agent.settled;
    await w.barHas('Repair the login flow');
    model.summaries.length = 0;
    await agent.stop();
    await w.barHas('Tests pass.');
    expect(model.summaries).toMatchObject([{ body }]);
  },
);

test.each([
  [529, 'The model is overloaded'],
  [503, 'The model is temporarily unavailable'],
  [400, 'Your credit balance is too low'],
])('%s %s is no reason to take a dearer model', async (status, message) => {
  const { model, agent } = await start({ env: { ANTHROPIC_SMALL_FAST_MODEL: 'small' } });
  model.summarize = () => ({ status, message });
  await agent.stop();
  await agent.settled;
  expect(model.summaries).toHaveLength(1);
});

test('an endpoint that admits only the client is reached through claude -p', async () => {
  const { w, model, agent } = await start();
  model.summarize = () => ({ status: 403 });
  w.write('output', { result: summaryOf({ goal: 'From the client' }).text });
  w.script('claude', 'cat >/dev/null; cat "$HOME/output"');
  await agent.stop();
  await w.barHas('From the client');
});

test.each([
  ['a key', {}, {}, ['sk-made-up-key-for-the-tests', undefined]],
  ['a token', { ANTHROPIC_API_KEY: '', ANTHROPIC_AUTH_TOKEN: 't' }, {}, [undefined, 'Bearer t']],
  ['both', { ANTHROPIC_AUTH_TOKEN: 't' }, {}, ['sk-made-up-key-for-the-tests', 'Bearer t']],
  [
    'a token, and a key that it does not use',
    { ANTHROPIC_AUTH_TOKEN: 't' },
    { oauthAccount: {} },
    [undefined, 'Bearer t'],
  ],
])('with %s the headers are those that the agent sends', async (_, env, state, expected) => {
  const { w, model, agent } = await start({ env });
  w.write('.claude.json', state);
  await agent.stop();
  await agent.settled;
  const [{ headers }] = model.summaries;
  expect([headers['x-api-key'], headers.authorization]).toEqual(expected);
});

test("a certificate counts if the system's store has it, and otherwise nothing is sent", async () => {
  const box = sandbox();
  const flags =
    '-x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  await box.run('openssl', ['req', ...flags.split(' ')]);
  const { w, model, agent } = await start({ tls: { key: box.read('key'), cert: box.read('cert') } });
  await agent.stop();
  await agent.settled;
  expect(model.requests).toEqual([]);
  expect((await w.paneline('doctor')).stdout).toContain('its certificate is not trusted');
  agent.env.SSL_CERT_FILE = box.path('cert');
  await agent.finish();
  await w.barHas('Repair the login flow');
});

test('a one-shot past its deadline gets SIGTERM and time to act on it, and then SIGKILL', async () => {
  const { w, agent } = await start({ env: { ANTHROPIC_API_KEY: '' } });
  w.script('claude', `trap 'sleep 0.5; echo saved >"$HOME/login"' TERM; while :; do sleep 0.1; done`);
  await agent.stop();
  await agent.settled;
  expect(w.read('login')).toBe('saved\n');
  expect(w.processes(/bin\/claude/)).toEqual([]);
});

test("doctor --live makes one call on made-up text, by the route in the agent's settings, and one GitHub request", async () => {
  const [model, github] = [await startModel(), await startGitHub()];
  const box = sandbox({ env: { GITHUB_API_URL: github.url, GH_TOKEN: 'made-up' } });
  const { cwd } = box.repository('shop', 'topic', 'https://github.com/acme/shop.git');
  const live = () => box.run('paneline', ['doctor', '--live'], { cwd });
  box.write('.claude/settings.json', { env: model.env });
  model.summarize = () => summaryOf({ label: 'login' });
  const { stdout, exitCode } = await live();
  expect(stdout).toMatch(
    `Claude Code summaries use Anthropic API (claude-haiku-5-5) at ${model.url}, which answered in`,
  );
  expect(stdout).toContain('[login] Repair the login flow. Tests pass.');
  expect(stdout).toMatch(/with a token, answered in \d+ ms: acme\/shop can be read/);
  expect([exitCode, model.requests.length, github.requests.length]).toEqual([0, 1, 1]);

  model.summarize = () => ({ status: 401 });
  expect(await live()).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/failed after \d+ ms: 401/),
  });
  box.configure('[summary]\nenabled = false\n[github]\nenabled = false');
  await live();
  expect([model.requests.length, github.requests.length]).toEqual([2, 2]);
});
