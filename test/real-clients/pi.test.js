import { expect, test } from 'vitest';
import { Client } from '../support/client.js';
import { installPi, makeProject } from '../support/install-clients.js';
import { startModel } from '../support/model.js';
import { world } from '../support/world.js';

const TASK = 'fix the login bug';

async function start(command, ready, change) {
  const model = await startModel();
  const prepare = (box) => {
    makeProject(box);
    installPi(box, model.url);
    change?.(box, model);
  };
  const w = await world({ prepare });
  return { w, model, pi: await new Client(w, 'api').launch(command, ready) };
}

test('a summary has no tool, no file that the prompt names, and no saved conversation', async () => {
  const { w, model, pi } = await start(`pi @hold.sh '${TASK}'`, 'All done.');
  await pi.has({ state: 'done', goal: 'Repair the login flow', progress: 'Tests pass.' });
  for (const { raw, body } of model.summaries) {
    expect(body.tools ?? []).toEqual([]);
    expect(raw).not.toContain('sleep 0.05');
  }
  expect((await w.run('find', ['.pi/agent/sessions', '-name', '*.jsonl'])).stdout.split('\n')).toHaveLength(
    1,
  );
});

const provider = (url) => `export default (pi) => pi.registerProvider('scripted', { baseUrl: '${url}/v1' });`;

test.each([
  ['a key on the command line', 'pi --model scripted/scripted --api-key other', undefined, '--api-key'],
  [
    'a provider from an extension',
    'pi',
    (box, { url }) => box.write('.pi/agent/extensions/x.js', provider(url)),
    'an extension',
  ],
])('with %s no model is asked, and doctor says why', async (_, command, change, reason) => {
  const { w, model, pi } = await start(`${command} '${TASK}'`, 'All done.', change);
  await pi.has({ state: 'done', goal: TASK });
  await expect.poll(async () => (await w.paneline('doctor', '--pane', pi.pane)).stdout).toContain(reason);
  expect(model.summaries).toEqual([]);
});

test('print mode stays done', async () => {
  const { w, pi } = await start(`pi -p '${TASK}'`, 'All done.');
  await expect.poll(async () => (await w.paneline('doctor', '--pane', pi.pane)).stdout).toContain(', ended');
  await pi.shows('✅');
});
