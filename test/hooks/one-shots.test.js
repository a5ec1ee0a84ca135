// What each one-shot runs. A script stands in for the client, and records how it was called.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { findAgent } from '../../src/hooks/agents.ts';
import { DEFAULT_SETTINGS } from '../../src/settings/table.ts';
import { chooseBackend } from '../../src/summarize/choose-backend.ts';
import { INSTRUCTIONS } from '../../src/summarize/instructions.ts';
import { enter, sandbox } from '../support/world.js';

const RECORD = `cd "$HOME" && printf '%s\\0' "$@" >args && env >env && cat >stdin && cat "$OLDPWD"/* >folder 2>&1`;

async function start(agent, script, { env, payload } = {}) {
  const box = enter(sandbox({ env: { TMUX: 'socket,1,0', TMUX_PANE: '%1', ...env } }));
  const running = spawn('cat', { env: box.env });
  // A process's environment reads as empty until it has started.
  running.stdin.write('started');
  await once(running.stdout, 'data');
  onTestFinished(() => running.kill());
  mkdirSync(box.path('.local/state/paneline'), { recursive: true });
  box.script(agent, script);
  const transcript_path = box.write('rollout.jsonl', { payload: { model_provider: 'mine' } });
  const backend = await chooseBackend(findAgent(agent), {
    payload: { model: 'big', transcript_path, ...payload },
    pid: running.pid,
    args: [agent],
    cwd: box.home,
    settings: DEFAULT_SETTINGS,
  });
  return { box, ask: () => backend.attempts[0].ask('the excerpt'), args: () => box.read('args').split('\0') };
}

const CLIENTS = {
  claude: `${RECORD}; echo '{"result":"the answer","usage":{"input_tokens":7,"output_tokens":2}}'`,
  codex: `[ "$1" = mcp ] && echo '[{"name":"files"}]' && exit; ${RECORD}; echo the answer`,
  opencode: `${RECORD}; echo the answer`,
};

test.each(Object.keys(CLIENTS))(
  '%s gets the text on stdin, away from tmux, and leaves no folder',
  async (agent) => {
    const { box, ask, args } = await start(agent, CLIENTS[agent]);
    expect(await ask()).toMatchObject({ text: 'the answer' });
    expect(box.read('stdin')).toBe('the excerpt');
    expect(args().join()).not.toContain('the excerpt');
    expect(box.read('env')).not.toMatch(/^TMUX(_PANE)?=/m);
    expect((await box.run('ls', ['.local/state/paneline'])).stdout).toBe('');
  },
);

test.each(Object.keys(CLIENTS))('when %s fails, its last words are the error', async (agent) => {
  const { ask } = await start(agent, 'echo noise >&2; echo not logged in >&2; exit 1');
  await expect(ask()).rejects.toThrow(`${agent} failed: not logged in`);
});

test('claude runs with no tools, hooks or saved conversation, and its tokens are counted', async () => {
  const { ask, args } = await start('claude', CLIENTS.claude);
  expect((await ask()).tokens).toBe(9);
  expect(args()).toEqual(
    expect.arrayContaining(['-p', INSTRUCTIONS, '--safe-mode', '--no-session-persistence']),
  );
  expect(args()[args().indexOf('--tools') + 1]).toBe('');
});

test("codex runs on the conversation's provider and model, with every way to act switched off", async () => {
  const { box, ask, args } = await start('codex', CLIENTS.codex);
  await ask();
  const switches = [
    'features.hooks=false',
    'features.shell_tool=false',
    'mcp_servers.files.enabled=false',
    'notify=[]',
  ];
  expect(args()).toEqual(
    expect.arrayContaining(['--ephemeral', 'read-only', 'big', 'model_provider="mine"', ...switches]),
  );
  expect(box.read('folder')).toBe(INSTRUCTIONS);
});

test('codex is not asked when one of its MCP servers cannot be switched off', async () => {
  const { box, ask } = await start('codex', CLIENTS.codex.replace('files', 'a.b'));
  await expect(ask()).rejects.toThrow('could not be sure to switch off every MCP server');
  expect(box.exists('stdin')).toBe(false);
});

test("opencode runs with no tools, MCP, sharing or database, and keeps the user's inline config", async () => {
  const env = {
    OPENCODE_CONFIG_CONTENT: '{"small_model":"mine/small","share":"auto"}',
    OPENCODE_AUTO_SHARE: '1',
  };
  const { box, ask, args } = await start('opencode', CLIENTS.opencode, {
    env,
    payload: { mcpServers: ['files'] },
  });
  await ask();
  expect(args()).toEqual(expect.arrayContaining(['run', '--pure', 'big']));
  expect(box.read('env')).toMatch(/^OPENCODE_DB=:memory:$/m);
  expect(box.read('env')).not.toContain('OPENCODE_AUTO_SHARE');
  expect(JSON.parse(box.read('env').match(/^OPENCODE_CONFIG_CONTENT=(.*)/m)[1])).toMatchObject({
    small_model: 'mine/small',
    share: 'disabled',
    mcp: { files: { enabled: false } },
    agent: { 'paneline-summary': { permission: { '*': 'deny' } } },
  });
});
