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
  const { w, model, pi } = await start(`pi @hold.sh @suite.xml '${TASK}'`, 'All done.', (box) =>
    box.write('project/suite.xml', '<file>a.php</file>\n<file name="private name">\n</file>\nprivate words'),
  );
  await pi.has({ state: 'done', goal: 'Repair the login flow', progress: 'Tests pass.' });
  for (const { raw, body } of model.summaries) {
    expect(body.tools ?? []).toEqual([]);
    expect(raw).not.toMatch(/sleep 0\.05|private (?:name|words)/);
    expect(raw).toContain(TASK);
  }
  expect((await w.run('find', ['.pi/agent/sessions', '-name', '*.jsonl'])).stdout.split('\n')).toHaveLength(
    1,
  );
});

test('piped input is not summarised, nor when its conversation is resumed', async () => {
  const { model, pi } = await start(`cat notes.txt | pi -p '${TASK}'`, 'All done.', (box) =>
    box.write('project/notes.txt', 'private words\n'),
  );
  await pi.has({ state: 'done', progress: 'Tests pass.' });
  await pi.launch(`pi -c 'now add a test for the logout page'`, '/200k');
  await expect.poll(() => model.summaries.at(-1).raw).toContain('logout page');
  for (const { raw } of model.summaries) {
    expect(raw).toContain(TASK);
    expect(raw).not.toContain('private words');
  }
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
