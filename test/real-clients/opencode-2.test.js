import { mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { OPENCODE_READY } from '../support/agents.js';
import { Client } from '../support/client.js';
import { installOpenCode, makeProject } from '../support/install-clients.js';
import { startModel } from '../support/model.js';
import { gate } from '../support/server.js';
import { world } from '../support/world.js';

const TASK = 'fix the login bug';

async function start(change) {
  const model = await startModel();
  const prepare = (box) => {
    makeProject(box);
    installOpenCode(box, model.url, 'opencode2');
  };
  const w = await world({ prepare });
  await change?.(w, model);
  const opencode = await new Client(w, 'api').launch('opencode', OPENCODE_READY);
  return { w, model, opencode };
}

test('it reports once, summarises with no tool or session, and uninstall takes the entry that it copied', async () => {
  const { w, model, opencode } = await start();
  expect(opencode.screen()).not.toMatch(/failed/i);
  await opencode.submit(TASK);
  await opencode.has({ state: 'done', goal: 'Repair the login flow', progress: 'Tests pass.' });
  expect(opencode.screen()).not.toMatch(/failed/i);
  expect(await opencode.history()).toEqual(['idle', 'working', 'done']);
  expect(model.summaries.flatMap(({ body }) => body.tools ?? [])).toEqual([]);
  const sessions = await w.run('opencode', ['session', 'list', '--format', 'json'], {
    cwd: w.path('project'),
  });
  expect(JSON.parse(sessions.stdout)).toHaveLength(1);
  expect(w.read('.config/opencode/cli.json')).toContain('paneline');
  expect((await w.paneline('setup', '--yes')).stdout).toContain('Nothing to change');
  await w.paneline('uninstall', '--yes');
  expect((await w.run('grep', ['-rl', 'paneline', '.config/opencode'])).stdout).toBe('');
});

test("a project's own provider gets no summary from the service's", async () => {
  const other = await startModel();
  const { w, model, opencode } = await start((box) =>
    box.write('project/opencode.json', {
      provider: { scripted: { options: { baseURL: `${other.url}/v1` } } },
    }),
  );
  await opencode.submit(TASK);
  await opencode.has({ state: 'done', progress: 'All done.' });
  await expect
    .poll(async () => (await w.paneline('doctor', '--pane', opencode.pane)).stdout)
    .toContain('none is asked');
  expect([...model.summaries, ...other.summaries]).toEqual([]);
});

test.each(['opencode', 'opencode2'])(
  '%s finds the plugin from a config folder that is a link',
  async (binary) => {
    const model = await startModel();
    const prepare = (box) => {
      makeProject(box);
      installOpenCode(box, model.url, binary);
      mkdirSync(box.path('dotfiles/all/config'), { recursive: true });
      renameSync(box.path('.config/opencode'), box.path('dotfiles/all/config/opencode'));
      symlinkSync(box.path('dotfiles/all/config/opencode'), box.path('.config/opencode'));
    };
    const opencode = await new Client(await world({ prepare }), 'api').launch('opencode', OPENCODE_READY);
    expect(opencode.screen()).not.toMatch(/failed/i);
    const before = gate();
    model.script(TASK, { text: 'Fixed.', before });
    await opencode.submit(TASK);
    await opencode.has({ state: 'working', evidence: 'hooks' });
    before.open();
    await opencode.has({ state: 'done', evidence: 'hooks' });
    expect(opencode.screen()).not.toMatch(/failed/i);
  },
);
