// Each agent's own resume command brings its conversation back after the tmux server has been killed.
import { cpSync, readlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { REAL_AGENTS } from '../support/agents.js';
import { bash, startClaude, TASK } from '../support/claude.js';
import { Client } from '../support/client.js';
import { makeProject } from '../support/install-clients.js';
import { startModel } from '../support/model.js';
import { isAlive, until } from '../support/sandbox.js';
import { world } from '../support/world.js';

const REPLY = 'The bug is fixed now.';
const NO_MODEL = '[summary]\nbackend = "none"';
const recent = async (w) => JSON.parse((await w.paneline('recent', '--json')).stdout);

/** Returns the client in the window that `resume --all` has opened on a new server. */
async function rebootAndResume(w, client) {
  await client.shows('✅');
  const { conversation } = await client.status();
  await expect.poll(() => recent(w)).toMatchObject([{ id: conversation, cwd: w.path('project') }]);
  const pids = [w.format('main:0', '#{pid}'), await client.pid(), ...w.services()];
  w.tmux('kill-server');
  await until(() => !pids.some(isAlive));
  w.startTmux();
  w.screen = await w.attach();
  const { stdout } = await w.run('paneline', ['resume', '--all'], { env: w.paneEnv('%0') });
  expect(stdout).toContain('Opened in main:1');
  const resumed = new Client(w, 'api', '%1');
  await resumed.sees(REPLY);
  expect(await recent(w)).toMatchObject([{ id: conversation, open: true }]);
  return resumed;
}

test.each(REAL_AGENTS.filter(({ evidence }) => evidence === 'hooks'))('$label', async (agent) => {
  const model = await startModel();
  const prepare = (box) => {
    makeProject(box);
    return agent.install(box, model);
  };
  const w = await world({ prepare, settings: NO_MODEL });
  // No flag is repeated on resume, so those that the test needs go into a wrapper.
  if (agent.command !== agent.name)
    w.script(
      agent.name,
      `exec ${agent.command.replace(agent.name, readlinkSync(`${w.bin}/${agent.name}`))} "$@"`,
    );
  const client = new Client(w, 'api');
  const [dialog, key] = agent.firstDialog ?? [agent.ready];
  await client.launch(agent.name, dialog);
  if (key) await client.pressUntil(key, () => !client.screen().includes(dialog));
  await client.sees(agent.ready);
  model.script(TASK, { text: REPLY });
  await client.submit(TASK);
  await rebootAndResume(w, client);
});

test('Claude Code with a second account, after it has changed folder, and through Ctrl-Z', async () => {
  const { w, claude, ask } = await startClaude({
    command: 'CLAUDE_CONFIG_DIR=~/work claude',
    evidence: 'files',
    configure: NO_MODEL,
    prepare(box) {
      box.write('project/lib/empty', '');
      cpSync(box.path('.claude'), box.path('work'), { recursive: true });
      cpSync(box.path('.claude.json'), box.path('work/.claude.json'));
    },
  });
  await ask(bash('cd lib'), { text: REPLY });
  const resumed = await rebootAndResume(w, claude);
  await resumed.has({ agent: 'claude', goal: TASK });
  resumed.keys('C-z');
  await resumed.submit('/exit');
  await expect.poll(() => w.tmux('list-windows', '-F', '#W')).toBe('home');
});
