import { expect, test } from 'vitest';
import { startModel, summaryOf } from '../support/model.js';
import { world } from '../support/world.js';

async function start({ label = 'login flow', ...options } = {}) {
  const model = await startModel();
  model.summarize = () => summaryOf({ label });
  const w = await world({ env: model.env, ...options });
  const pane = w.tmux('new-window', '-d', '-P', '-F', '#{pane_id}', '-c', w.home, 'sh');
  const agent = await w.agent('api', { pane });
  await agent.finish();
  return { w, agent };
}

test("tmux's own name gives way to the label, on the tab, the bar and in the picker, until the agent ends", async () => {
  const { w, agent } = await start();
  await (await w.agent('mine')).finish();
  await w.barHas(/1:login flow ✅ +2:mine ✅/);
  await w.barHas('✅ 1:login flow: Tests pass.');
  expect(await w.statusOf(agent.pane)).toMatchObject({ label: 'login flow' });
  w.screen.keys('C-b', 'A');
  await expect.poll(w.screen.screen).toContain('main:1 login flow');
  w.screen.keys('Escape');
  w.tmux('split-window', '-t', agent.pane, 'sh');
  await expect.poll(w.screen.screen).not.toContain('Enter go');
  await w.barHas('1:login flow');
  process.kill(agent.pid);
  await w.barHas(/1:sh +2:mine/);
});

test("the user's own format names other windows, and all of them once the setting is off or paneline is gone", async () => {
  const { w } = await start({ tmuxConf: `set -g automatic-rename-format 'a,#{?pane_id,b,c},d'` });
  w.tmux('new-window', '-d', 'sh');
  await w.barHas(/1:login flow ✅ +2:a,b,d/);
  w.configure('[tabs]\nlabels = false');
  await w.barHas('1:a,b,d ✅');
  w.configure('');
  await w.barHas('1:login flow');
  await w.paneline('uninstall', '--yes');
  await w.barHas(/1:a,b,d +2:a,b,d/);
  expect(w.tmux('show-options', '-gv', 'automatic-rename')).toBe('on');
});

test('where summaries are off, not even the branch names a tab', async () => {
  const w = await world({ settings: '[summary]\nbackend = "none"\nexclude = ["~/secret"]' });
  for (const folder of ['secret', 'open']) {
    const { cwd } = w.repository(folder, `feat/${folder}-work`);
    const pane = w.tmux('new-window', '-d', '-P', '-F', '#{pane_id}', '-c', cwd, 'sh');
    await (await w.agent(folder, { pane, cwd })).finish();
  }
  await w.barHas(/1:(?:sh|sleep) ✅ +2:open-work ✅/);
});

test('a label stays text, in the tab and as a fragment', async () => {
  const tmuxConf = `set -g status-right '<#{E:@paneline_label}>'`;
  const { w } = await start({ label: '#[bold]#S,} #12', tmuxConf });
  w.tmux('select-window', '-t', ':1');
  await w.barHas(/1:⌗\[bold\]⌗S,\} #12\* +<#\[bold\]#S,\} #12>/);
});
