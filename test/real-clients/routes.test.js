// The ways to a badge other than `paneline setup`.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { freshCheckout } from '../support/checkout.js';
import { Client } from '../support/client.js';
import { installClaude, installCodex, makeProject } from '../support/install-clients.js';
import { startModel } from '../support/model.js';
import { ROOT } from '../support/sandbox.js';
import { gate } from '../support/server.js';
import { world } from '../support/world.js';

const TASK = 'fix the login bug';

// As over SSH: the agent knows nothing of tmux.
const remotely = (command) =>
  `paneline watch; env -u TMUX -u TMUX_PANE XDG_STATE_HOME=/nonexistent ${command}`;

const withClaude = (model, options) => (box) => {
  makeProject(box);
  installClaude(box, model.env, options);
};

test('the documented recipe gives Claude Code a badge on a host that has no paneline', async () => {
  const model = await startModel();
  const w = await world({ prepare: withClaude(model) });
  const [, recipe] = readFileSync(join(ROOT, 'docs/agents.md'), 'utf8').match(/```json\n([^`]*)```/);
  w.write('.claude/settings.json', { permissions: { defaultMode: 'default' }, ...JSON.parse(recipe) });
  const claude = await new Client(w, 'api').launch(remotely('claude'), '❯');
  const [first, second] = [gate(), gate()];
  model.script(
    TASK,
    { tool: 'Bash', input: { command: 'touch made' }, before: first },
    { text: 'Fixed.', before: second },
  );
  await claude.submit(TASK);
  await claude.has({ state: 'working', evidence: 'signal' });
  first.open();
  await claude.shows('🔐');
  await claude.pressUntil('Enter', () => w.exists('project/made'));
  await claude.shows('🔄');
  second.open();
  await claude.shows('✅');
});

test('Codex needs no recipe there', async () => {
  const model = await startModel();
  const w = await world({ prepare: makeProject });
  installCodex(w, model.url);
  const codex = await new Client(w, 'api').launch(
    remotely('SCRIPTED_KEY=made-up codex --no-daemon'),
    'Ask Codex',
  );
  model.script(TASK, { status: 400 });
  await codex.submit(TASK);
  await codex.shows('❌');
  await codex.has({ agent: 'codex', evidence: 'signal' });
});

test.each(['current', 'oldest'])(
  'the plugin alone works on the %s Claude Code, and beside setup nothing fires twice',
  async (version) => {
    const model = await startModel();
    const w = await world({ prepare: withClaude(model, { version }) });
    await w.paneline('uninstall', '--yes');
    // Built already, since these tests have no network. The build is the one that TPM's test covers.
    w.script('npm', 'exit 0');
    const marketplace = freshCheckout(w);
    cpSync(join(ROOT, 'dist'), join(marketplace, 'dist'), { recursive: true });
    for (const args of [
      ['marketplace', 'add', marketplace],
      ['install', 'paneline@paneline'],
    ]) {
      expect(await w.run('claude', ['plugin', ...args])).toMatchObject({ exitCode: 0 });
    }
    const playTurn = async (name) => {
      const claude = await new Client(w, name).launch('claude', '❯');
      await claude.has({ evidence: 'hooks' });
      const before = gate();
      const calls = model.summaries.length;
      model.script(TASK, { text: 'Fixed.', before });
      await claude.submit(TASK);
      await claude.has({ state: 'working', goal: 'Repair the login flow' });
      before.open();
      await claude.shows('✅');
      await expect.poll(() => w.processes(/ refresh /)).toEqual([]);
      await expect.poll(() => model.summaries.length).toBe(calls + 2);
      expect(claude.screen()).not.toMatch(/hook error/i);
    };
    await playTurn('alone');
    await w.paneline('setup', '--yes');
    await playTurn('both');
  },
);
