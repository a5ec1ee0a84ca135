import { expect, test } from 'vitest';
import { Client } from '../support/client.js';
import { pull, startGitHub } from '../support/github.js';
import { installClaude } from '../support/install-clients.js';
import { startModel } from '../support/model.js';
import { world } from '../support/world.js';

test('on a named socket with no /proc: setup, a badge, a summary, a pull request and uninstall', async () => {
  const [model, github] = [await startModel(), await startGitHub()];
  github.pulls['acme/shop'] = [pull(482, { ref: 'login-fix' })];
  let original;
  const prepare = (box) => {
    box.repository('project', 'login-fix', 'https://github.com/acme/shop.git');
    const statusLine = { type: 'command', command: `grep -o '"version":"[0-9]' | sed 's/^/mine /'` };
    installClaude(box, model.env, { settings: { statusLine } });
    original = box.read('.claude/settings.json');
  };
  const w = await world({
    hasProc: false,
    env: { GITHUB_API_URL: github.url, GH_TOKEN: 'made-up' },
    prepare,
  });
  const claude = await new Client(w, 'api').launch('claude', 'mine "version":"2');
  model.script('the login bug', { tool: 'Bash', input: { command: 'touch made' } }, { text: 'It is fixed.' });
  await claude.submit('fix the login bug');
  await claude.shows('🔐');
  await claude.pressUntil('Enter', () => w.exists('project/made'));
  await claude.shows('✅');
  w.tmux('select-window', '-t', 'api');
  await w.barHas(/Repair the login flow\. Tests pass\.[\s\S]*login-fix #482 ✓ │ \d+% ctx/);
  await claude.sees('mine "version":"2');
  expect(await w.paneline('doctor')).toMatchObject({ exitCode: 0 });

  expect(await w.paneline('uninstall', '--yes')).toMatchObject({ exitCode: 0 });
  expect(w.read('.claude/settings.json')).toBe(original);
  await expect.poll(() => w.screen.rows(1)).toEqual([expect.stringMatching(/^\[main\] 0:home- 1:api\*/)]);
  expect([w.live, '.local/state/paneline', '.local/share/paneline'].filter(w.exists)).toEqual([]);
});
