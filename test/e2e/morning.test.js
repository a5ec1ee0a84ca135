import { readdirSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { isAtLeast } from '../../src/tmux/version.ts';
import { world } from '../support/world.js';

const PLACES = { main: ['api', 'web', 'docs'], ops: ['deploy', 'db', 'logs'], lab: ['bench', 'spike'] };

test('a working morning: eight agents, three sessions, two clients', async () => {
  const w = await world({ settings: '[summary]\nbackend = "none"', width: 200 });
  const shop = w.repository('shop', 'main');
  const agents = {};
  for (const [session, names] of Object.entries(PLACES)) {
    for (const name of names) {
      const cwd = name === 'api' || name === 'web' ? shop.cwd : w.repository(name, `${name}-branch`).cwd;
      agents[name] = await w.agent(name, { session, cwd });
      await agents[name].prompt(`Work on the ${name} task`);
      await agents[name].settled;
    }
  }
  const laptop = await w.attach({ session: 'lab', width: 80, height: 24 });
  const isAt = (name, screen = w.screen) =>
    expect.poll(screen.screen).toMatch(new RegExp(`^screen of ${name}`));

  await agents.docs.stop('The guide is written.');
  await w.barHas('✅ 3:docs: The guide is written.');
  await agents.logs.hook('StopFailure', { last_assistant_message: 'Overloaded' });
  await agents.db.ask('drop table carts');
  await agents.web.ask('npm run migrate');
  await agents.spike.hook('Elicitation', { message: 'Which region?' });
  await agents.db.statusLine({ context_window: { used_percentage: 41 }, cost: { total_cost_usd: 1.5 } });
  await w.barHas('🔐 ops/1:db: Bash drop table carts │ 🔐2 ❓1 ❌1 ✅1 🔄3');
  await w.barHas(/1:api 🔄 +2:web 🔐 +3:docs ✅/);
  await expect.poll(laptop.bar).toMatch(/0:bench 🔄\* 1:spike ❓[\s\S]*🔐 ops\/1:db.* 🔐2 /);

  for (const name of ['db', 'web', 'spike', 'logs', 'docs', 'db']) {
    w.screen.keys('C-b', 'a');
    await isAt(name);
  }
  await w.barHas('🔐 main/2:web: Bash npm run migrate │ 🔐2 ❓1 ');

  laptop.keys('C-b', 'A');
  await expect
    .poll(laptop.screen)
    .toMatch(
      /8\/8[\s\S]*> 🔐 permission +\d+s +claude +ops:1 db .* 41% ctx +\$1\.50[\s\S]*drop table carts[\s\S]*db-branch[\s\S]*shared checkout[\s\S]*screen of db/,
    );
  laptop.keys('-l', 'deploy task');
  await expect.poll(laptop.screen).toMatch(/1\/8[\s\S]*> 🔄 working[\s\S]*screen of deploy/);
  await agents.deploy.stop('Deployed.');
  await expect.poll(laptop.screen).toMatch(/> ✅ done[\s\S]*Deployed\./);
  laptop.keys('Enter');
  await isAt('deploy', laptop);

  w.screen.keys('C-b', 'a');
  await isAt('db');
  w.tmux('rename-window', '-t', agents.web.pane, 'store #1');
  await w.barHas('main/2:store #1: Bash');
  if (isAtLeast(w.tmux('-V'), 3, 4)) {
    await w.screen.click('main/2:store');
    await isAt('web');
  }
});

test('the bar says how long an agent has waited', async () => {
  const w = await world();
  const agent = await w.agent('api');
  await agent.settled;
  const [service] = w.services();
  for (const [minutes, age] of [
    [6, '6m'],
    [125, '2h'],
  ]) {
    // An event's time is that of its file.
    process.kill(service, 'SIGSTOP');
    await agent.ask(`step ${minutes}`);
    const then = new Date(Date.now() - minutes * 60_000 - 5000);
    for (const name of readdirSync(`${w.live}/inbox`)) utimesSync(`${w.live}/inbox/${name}`, then, then);
    process.kill(service, 'SIGCONT');
    await w.barHas(`🔐 1:api: Bash step ${minutes} ${age}`);
  }
});

test('entering a window selects its blocked pane, unless next chose another or the setting is off', async () => {
  const w = await world({ settings: '[summary]\nbackend = "none"' });
  const first = await w.agent('api');
  const second = await w.agent('second', {
    pane: w.tmux('split-window', '-d', '-P', '-F', '#{pane_id}', '-t', first.pane, 'sh'),
  });
  await Promise.all([first.prompt('The failed task'), second.prompt('The blocked task')]);
  await Promise.all([first.hook('StopFailure'), second.ask()]);
  await w.shows('api', '🔐❌');
  await w.screen.click('1:api');
  await w.barHas(/│ The blocked task/);

  const staysOnFirst = async (arrive, percent) => {
    w.tmux('select-pane', '-t', first.pane, ';', 'select-window', '-t', 'home');
    await arrive();
    await first.context(percent);
    await w.barHas(new RegExp(` The failed task[^]*${percent}% ctx`));
  };
  await staysOnFirst(() => w.paneline('next', '--to', first.pane), 5);
  w.configure('[badges]\nselect_blocked = false\n[glyphs]\nset = "ascii"');
  await w.barHas('api !');
  await staysOnFirst(() => w.screen.keys('C-b', 'n'), 6);
});

test('the picker works in a pane of 80x24 with 200 agents', async () => {
  const w = await world({ width: 80, height: 26 });
  const agent = await w.agent('api');
  for (let index = 0; index < 199; index++) {
    const [pane, pid] = w
      .tmux('new-window', '-d', '-P', '-F', '#{pane_id} #{pane_pid}', '-n', `job${index}`, 'exec sleep 999')
      .split(' ');
    await Object.assign(Object.create(agent), { pane, pid, session: `s${index}` }).ask(`step ${index}.`);
  }
  w.type('%0', 'paneline pick');
  await expect.poll(w.screen.screen).toMatch(/200\/200[\s\S]*> 🔐 .*job0/);
  // A bare number would match an agent's age too.
  w.screen.keys('-l', 'job19');
  await expect.poll(w.screen.screen).toMatch(/> 🔐 .*job19\b/);
  w.screen.keys('PageDown');
  await expect.poll(w.screen.screen).toMatch(/> 🔐 .*job1\d\d/);
  const [, chosen] = w.screen.screen().match(/> 🔐 .*(job\d+)/);
  w.screen.keys('Enter');
  await w.barHas(`${chosen} 🔐*`);
});
