import { expect, test } from 'vitest';
import { Client } from '../support/client.js';
import { installCodex, makeProject } from '../support/install-clients.js';
import { startModel } from '../support/model.js';
import { world } from '../support/world.js';

test('an endpoint that is changed under a running Codex gets nothing of its conversation', async () => {
  const [model, other] = [await startModel(), await startModel()];
  const prepare = (box) => {
    makeProject(box);
    installCodex(box, model.url);
  };
  const w = await world({ prepare });
  const codex = await new Client(w, 'api').launch(
    'codex --no-daemon --dangerously-bypass-hook-trust',
    'Ask Codex',
  );
  await codex.submit('fix the login bug');
  await codex.has({ state: 'done', goal: 'Repair the login flow', progress: 'Tests pass.' });
  await expect.poll(() => w.processes(/ refresh /)).toEqual([]);
  w.write('.codex/config.toml', w.read('.codex/config.toml').replace(model.url, other.url));
  await codex.submit('now the docs');
  await expect.poll(async () => (await w.paneline('doctor')).stdout).toContain('restart the agent');
  expect(other.summaries).toEqual([]);
});
