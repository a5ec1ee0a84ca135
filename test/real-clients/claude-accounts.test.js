// A summary is paid for by the account that pays for the conversation, or there is none.
import { describe, expect, test } from 'vitest';
import { Client } from '../support/client.js';
import { installClaude, makeProject, subscribeClaude } from '../support/install-clients.js';
import { startModel } from '../support/model.js';
import { gate } from '../support/server.js';
import { world } from '../support/world.js';

const TASK = 'fix the login bug';

const HIDE_PROC = `const fs = require('node:fs');
const { existsSync } = fs;
fs.existsSync = (path) => !String(path).startsWith('/proc/') && existsSync(path);`;

/** Plays one turn, from the command's prompt if it has one, with a subscription's login stored and no key. */
async function playTurn({ command = 'claude', env = () => ({}), hasProc = true, beforeRefusal, ...options }) {
  const model = await startModel({ beforeRefusal });
  const prepare = (box) => {
    makeProject(box);
    installClaude(box, model.env, options);
    subscribeClaude(box);
    Object.assign(box.env, env(model.url));
    if (!hasProc) box.env.NODE_OPTIONS = `-r ${box.write('hide-proc.cjs', HIDE_PROC)}`;
  };
  const w = await world({ prepare });
  const claude = await new Client(w, 'api').launch(command, '❯');
  await claude.has({ agent: 'claude', evidence: 'hooks' });
  if (!command.endsWith('"')) await claude.submit(TASK);
  const explanation = async () => (await w.paneline('doctor', '--pane', claude.pane)).stdout;
  const posts = () => model.requests.filter(({ body }) => body);
  const credentials = () => [...new Set(posts().map(({ headers }) => headers.authorization))];
  return { w, model, claude, explanation, posts, credentials };
}

describe.each(['current', 'oldest'])('Claude Code, %s version', (version) => {
  test('a token in the environment gets no call, and the stored login is left alone', async () => {
    const command = 'CLAUDE_CODE_OAUTH_TOKEN=own-token claude';
    const { w, model, claude, explanation, credentials } = await playTurn({ version, command });
    await claude.has({ state: 'done', progress: 'All done.' });
    await expect.poll(explanation).toContain('CLAUDE_CODE_OAUTH_TOKEN is set');
    await expect.poll(() => w.processes(/ refresh /)).toEqual([]);
    expect(model.summaries).toEqual([]);
    expect(credentials()).toEqual(['Bearer own-token']);
    expect((await w.run('grep', ['-r', 'own-token', w.live, '.local/state/paneline'])).stdout).toBe('');
  });

  test.each([
    ['a stored subscription', {}, 'stored-login'],
    ["the user's key helper", { settings: { apiKeyHelper: 'echo from-helper' } }, 'from-helper'],
    ['a token in the settings', { settings: { env: { ANTHROPIC_AUTH_TOKEN: 'gateway' } } }, 'gateway'],
  ])('%s pays for the summary too', async (_, options, credential) => {
    const { claude, credentials } = await playTurn({ version, ...options });
    await claude.has({ state: 'done', goal: 'Repair the login flow', progress: 'Tests pass.' });
    expect(credentials()).toEqual([`Bearer ${credential}`]);
  });
});

describe('without /proc', () => {
  test('a prompt that names a flag gets its summary', async () => {
    const command = 'claude --model opus "why does clone --bare fail"';
    const { claude, credentials } = await playTurn({ command, hasProc: false });
    await claude.has({ state: 'done', goal: 'Repair the login flow' });
    expect(credentials()).toEqual(['Bearer stored-login']);
  });

  test.each([
    ['CLAUDE_CODE_OAUTH_TOKEN=own-token claude', 'CLAUDE_CODE_OAUTH_TOKEN is set'],
    [`claude 'fix it now' --settings '{"apiKeyHelper": "echo own"}' -n "a"`, 'apiKeyHelper in --settings'],
  ])('%s gets no call', async (command, reason) => {
    const { model, explanation } = await playTurn({ command, hasProc: false });
    await expect.poll(explanation).toContain(reason);
    expect(model.summaries).toEqual([]);
  });
});

// The scripted model does not speak their protocols, so these show only where the request goes.
test.each([
  ['BEDROCK', { AWS_REGION: 'us-east-1' }, /^\/model\//],
  ['VERTEX', { CLOUD_ML_REGION: 'us-east5', ANTHROPIC_VERTEX_PROJECT_ID: 'shop' }, /\/projects\/shop\//],
])('under %s the summary is asked of that provider', async (provider, variables, path) => {
  const env = (url) => ({
    [`CLAUDE_CODE_USE_${provider}`]: '1',
    [`CLAUDE_CODE_SKIP_${provider}_AUTH`]: '1',
    [`ANTHROPIC_${provider}_BASE_URL`]: url,
    AWS_EC2_METADATA_DISABLED: 'true',
    METADATA_SERVER_DETECTION: 'none',
    ...variables,
  });
  // A turn that has failed already gets no summary.
  const { posts } = await playTurn({ env, beforeRefusal: gate() });
  const summaries = () => posts().filter(({ raw }) => raw.includes('You write the status line'));
  await expect.poll(() => summaries().length).toBeGreaterThan(0);
  for (const { url } of summaries()) expect(url).toMatch(path);
});
