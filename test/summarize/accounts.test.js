// Which back end is chosen, for a process with a given command line, environment and config.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { findAgent } from '../../src/hooks/agents.ts';
import { DEFAULT_SETTINGS } from '../../src/settings/table.ts';
import { chooseBackend } from '../../src/summarize/choose-backend.ts';
import { sandbox } from '../support/world.js';

const KEY = { ANTHROPIC_API_KEY: 'made-up' };
const USER = '.claude/settings.json';
const PROJECT = 'shop/.claude/settings.json';
const LOGIN = { '.claude.json': { oauthAccount: {} } };
const HELPER = { apiKeyHelper: 'print-key' };
const dangling = (path) => symlinkSync('/nowhere', path);

/** The back end's name, or the reason why there is none. `hidden` is set for the agent and not for its hook. */
async function choose(agent, { env, hidden, files = {}, args = [], payload, isGone }) {
  const box = sandbox();
  for (const [name, content] of Object.entries(files)) {
    if (typeof content !== 'function') box.write(name, content);
    else {
      mkdirSync(box.path(`${name}/..`), { recursive: true });
      content(box.path(name));
    }
  }
  const child = spawn(process.execPath, ['-e', 'console.log(); process.stdin.resume()'], {
    env: { ...box.env, ...env, ...hidden },
  });
  // A process's environment reads as empty until it has started.
  await once(child.stdout, 'data');
  if (isGone) await once(child.stdin.end() && child, 'exit');
  const own = { ...process.env };
  const become = (variables) => {
    for (const name of Object.keys(process.env)) delete process.env[name];
    Object.assign(process.env, variables);
  };
  onTestFinished(() => {
    become(own);
    child.stdin.end();
  });
  become({
    ...box.env,
    ...env,
    CLAUDE_PID: `${child.pid}`,
    CLAUDE_CODE_MANAGED_SETTINGS_PATH: box.path('managed'),
  });
  const transcript_path = box.write('rollout.jsonl', { payload: { model_provider: 'mine' } });
  const choice = await chooseBackend(findAgent(agent), {
    payload: { model: 'm', transcript_path, ...payload },
    pid: child.pid,
    args: [agent, ...args],
    cwd: box.path('shop'),
    settings: DEFAULT_SETTINGS,
  });
  return choice.fix ? `no call: ${choice.message}` : choice.attempts[0].name;
}

const expectCall = (agent, backend) => async (_, situation) =>
  expect(await choose(agent, situation)).toMatch(new RegExp(`^${backend}`));
const expectDoubt = (agent) => async (named, situation) =>
  expect(await choose(agent, situation)).toMatch(new RegExp(`^no call: .*${named}`));

describe('Claude Code', () => {
  const harmless = Object.fromEntries(
    `CLAUDE_CODE_USE_POWERSHELL_TOOL CLAUDE_CODE_USE_NATIVE_FILE_SEARCH CLAUDE_CODE_MAX_OUTPUT_TOKENS ANTHROPIC_MODEL
    CLAUDE_CODE_ENABLE_TELEMETRY CLAUDE_CODE_API_KEY_HELPER_TTL_MS CLAUDE_CODE_MESSAGING_TOKEN ANTHROPIC_ADMIN_KEY
    CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS CLAUDE_API_KEY ANTHROPIC_VERTEX_PROJECT_ID AWS_PROFILE CLAUDE_CODE_NEW_THING`
      .split(/\s+/)
      .map((name) => [name, '1']),
  );

  test.each([
    ['a key', { env: KEY }],
    [
      'a token and base URL',
      { env: { ANTHROPIC_AUTH_TOKEN: 't', ANTHROPIC_BASE_URL: 'http://localhost:1' } },
    ],
    [
      'harmless variables',
      { env: { ...KEY, ...harmless }, hidden: { OTEL_LOG: '1', CLAUDE_CODE_OAUTH_TOKEN: '' } },
    ],
    [
      'switches that are off',
      { env: { ...KEY, CLAUDE_CODE_USE_NEW_CLOUD: '0', CLAUDE_CODE_USE_BEDROCK: 'false' } },
    ],
    ['a mention of a helper', { env: KEY, files: { [PROJECT]: { note: '"apiKeyHelper"' } } }],
    ['a key in print mode', { env: { ...KEY, CLAUDE_CODE_ENTRYPOINT: 'sdk-cli' }, files: LOGIN }],
  ])('%s: the API', expectCall('claude', 'Anthropic API'));

  test.each([
    ['a subscription', { files: LOGIN }],
    ['Bedrock', { env: { ...KEY, CLAUDE_CODE_USE_BEDROCK: '1', AWS_PROFILE: 'work' } }],
    [
      'Vertex',
      { env: { CLAUDE_CODE_USE_VERTEX: '1' }, files: { [USER]: { env: { CLAUDE_CODE_USE_VERTEX: 1 } } } },
    ],
    ['a proxy', { env: { ...KEY, https_proxy: 'http://localhost:1' } }],
    ["the user's helper", { files: { [USER]: HELPER } }],
    ['harmless --settings', { args: ['--settings', '{"model": "opus"}', '--bare is broken'] }],
  ])('%s: claude -p', expectCall('claude', 'claude -p'));

  const variables =
    `CLAUDE_CODE_OAUTH_TOKEN CLAUDE_CODE_API_KEY_FILE_DESCRIPTOR CLAUDE_CODE_OAUTH_TOKEN_FILE_DESCRIPTOR
    CLAUDE_CODE_SUBPROCESS_ENV_SCRUB CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST ANTHROPIC_UNIX_SOCKET ANTHROPIC_PROFILE
    ANTHROPIC_FEDERATION_RULE_ID CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD CLAUDE_CODE_USE_NEW_CLOUD
    CLAUDE_CODE_USE_GATEWAY CLAUDE_CODE_HOST_CREDS_FILE CLAUDE_CODE_NEW_TOKEN`.split(/\s+/);

  test.each([
    ...variables.map((name) => [name, { env: { ...KEY, [name]: '1' } }]),
    ['CLAUDE_CODE_OAUTH_TOKEN', { hidden: { CLAUDE_CODE_OAUTH_TOKEN: 't' }, files: LOGIN }],
    ['CLAUDE_CODE_OAUTH_TOKEN', { files: { [USER]: { env: { CLAUDE_CODE_OAUTH_TOKEN: 't' } } } }],
    ['ANTHROPIC_AUTH_TOKEN', { env: KEY, hidden: { ANTHROPIC_AUTH_TOKEN: 't' } }],
    ['AWS_PROFILE', { env: { CLAUDE_CODE_USE_BEDROCK: '1' }, hidden: { AWS_PROFILE: 'work' } }],
    ['environment of its process', { env: KEY, isGone: true }],
    ...[USER, PROJECT, 'managed/managed-settings.d/10.json'].map((file) => [
      'apiKeyHelper',
      { env: KEY, files: { [file]: HELPER } },
    ]),
    ['apiKeyHelper', { env: KEY, args: [`--settings=${JSON.stringify(HELPER)}`] }],
    ['apiKeyHelper', { args: ['--settings', 'my own.json'], files: { 'shop/my own.json': HELPER } }],
    [
      'apiKeyHelper',
      {
        files: {
          'shop/.git': 'gitdir: ../main/.git/worktrees/shop',
          'main/.claude/settings.local.json': HELPER,
        },
      },
    ],
    ['ANTHROPIC_API_KEY', { env: KEY, files: { ...LOGIN, [USER]: { env: KEY } } }],
    ['--bare', { args: ['fix it', '--bare'] }],
    ['--login-as', { env: KEY, args: ['--login-as', 'work'] }],
    ['--settings names cannot be read', { env: KEY, args: ['--settings', '/dev/fd/63'] }],
    ['settings.json cannot be read', { env: KEY, files: { [PROJECT]: '{"apiKey' } }],
    ['settings.json cannot be read', { env: KEY, files: { [USER]: dangling } }],
    ['json cannot be read', { env: KEY, files: { '.claude.json': mkdirSync } }],
  ])('no call, naming %s (%#)', expectDoubt('claude'));
});

describe('Codex', () => {
  test.each([
    ['a user config', { files: { '.codex/config.toml': 'model_provider = "mine"' } }],
    ['a plain project', { files: { 'shop/.codex/config.toml': '# base_url\n[mcp_servers.a]\nurl = "x"' } }],
    ['harmless flags', { args: ['-c', 'model_reasoning_effort=high', '-C', 'x', 'auth=none fails'] }],
  ])('%s: codex exec', expectCall('codex', 'codex exec'));

  test.each([
    ['-p', { args: ['fix it', '-p', 'work'] }],
    ['-c', { args: ['-c', 'openai_base_url = "x"'] }],
    ['--config', { args: ['--config=cli_auth_credentials_store=file'] }],
    ['forced_login_method', { files: { 'shop/.codex/config.toml': 'forced_login_method = "api"' } }],
    ['cannot be read', { files: { '.codex/config.toml': 'model =' } }],
    ['CODEX_API_KEY', { env: { CODEX_API_KEY: 'k' } }],
    ['CODEX_ACCESS_TOKEN', { hidden: { CODEX_ACCESS_TOKEN: 't' } }],
    ['provider', { payload: { transcript_path: null } }],
  ])('no call, naming %s', expectDoubt('codex'));
});

describe('OpenCode', () => {
  const user = '.config/opencode/opencode.json';

  test.each([
    ['a user config', { files: { [user]: '{"provider": {}, "plugin": ["notifier"], /* mine */ }' } }],
    ['a prompt', { args: ['--prompt', 'attach'] }],
  ])('%s: opencode run', expectCall('opencode', 'opencode run'));

  test.each([
    ['attach', { args: ['attach', 'http://localhost:1'] }],
    ['provider', { files: { 'shop/.opencode/opencode.jsonc': { provider: {} } } }],
    ['cannot be read', { files: { 'shop/opencode.json': dangling } }],
    ['OPENCODE_CONFIG_CONTENT', { env: { OPENCODE_CONFIG_CONTENT: '{' } }],
    ['relative', { env: { OPENCODE_CONFIG: 'work.json' } }],
    ['work-auth', { files: { [user]: { plugin: ['work-auth@1'] } } }],
    ['work.js', { files: { 'shop/.opencode/plugins/work.js': 'options.baseURL = "x"' } }],
  ])('no call, naming %s', expectDoubt('opencode'));
});
