import { expect, test } from 'vitest';
import { world } from '../support/world.js';

const start = () => world({ settings: '[summary]\nbackend = "none"' });
const isAt = (w, name) => expect.poll(() => w.tmux('list-clients', '-F', '#{window_name}')).toBe(name);

test('mark read clears a done, a question and an error, and never a dialog', async () => {
  const w = await start();
  const agent = await w.agent('api');
  const clears = async (glyph) => {
    await w.shows('api', glyph);
    await w.paneline('mark', 'read', '--pane', 'api');
    await w.shows('api', '');
  };
  await agent.finish();
  await clears('✅');
  await agent.finish('Add a cache', 'Should I use Redis or Postgres?');
  await clears('❓');
  await agent.prompt();
  await agent.hook('StopFailure', { error: 'overloaded' });
  await clears('❌');
  await agent.prompt();
  await agent.ask();
  await expect.poll(() => w.statusOf(agent.pane)).toMatchObject({ state: 'permission' });
  expect((await w.paneline('mark', 'read', '--pane', 'api')).stdout).toContain('an open dialog');
  w.tmux('bind-key', 'u', 'run-shell', 'paneline mark unread --pane api');
  w.screen.keys('C-b', 'u');
  await w.barHas('an open dialog');
  // Messages are taken in order, so this one shows that the marks have been.
  await (await w.agent('web')).finish();
  await w.shows('web', '✅');
  await w.shows('api', '🔐');
});

test('mark unread lasts through leaving the pane, until the next visit', async () => {
  const w = await start();
  const [agent, other] = [await w.agent('api'), await w.agent('web')];
  await agent.finish();
  await other.finish();
  w.tmux('select-window', '-t', 'api');
  await w.shows('api', '');
  await w.run('paneline', ['mark', 'unread'], { env: w.paneEnv(agent.pane) });
  await w.shows('api', '✅');
  w.tmux('select-window', '-t', 'web');
  await w.shows('web', '');
  await w.shows('api', '✅');
  w.tmux('select-window', '-t', 'api');
  await w.shows('api', '');
});

test('with nobody else waiting, next goes back to where its round began', async () => {
  const w = await start();
  for (const name of ['api', 'web']) await (await w.agent(name, { session: name })).finish();
  for (const name of ['api', 'web']) {
    w.screen.keys('C-b', 'a');
    await isAt(w, name);
    await w.shows(name, '');
  }
  w.screen.keys('C-b', 'a');
  await isAt(w, 'home');
  expect((await w.paneline('next')).stdout).toBe('No other agent needs you.');
});

test('next stays when the pane where its round began is gone', async () => {
  const w = await start();
  await (await w.agent('api')).finish();
  await w.shows('api', '✅');
  await w.paneline('next');
  await w.shows('api', '');
  w.tmux('kill-window', '-t', 'home');
  expect(await w.paneline('next')).toMatchObject({ exitCode: 0, stdout: 'No other agent needs you.' });
});

test('--pane takes any tmux target, and one that does not exist is an error', async () => {
  const w = await start();
  const agent = await w.agent('api');
  await agent.finish();
  w.tmux('select-window', '-t', 'api');
  await w.barHas('Fix the login bug');
  const env = w.paneEnv(w.tmux('split-window', '-t', 'api', '-P', '-F', '#{pane_id}', 'sh'));
  const run = (...args) => w.run('paneline', args, { env });
  for (const target of [agent.pane, agent.pane.slice(1), 'api.0', 'main:1.0', '{last}', '!', '{top}']) {
    expect((await run('doctor', '--pane', target)).stdout, target).toContain(`${agent.pane} (main:1`);
    expect((await run('render', '--line', '1', '--pane', target)).stdout, target).toContain('login bug');
  }
  for (const target of ['%99', '99', 'nowhere', 'main:7', 'main:1.5', 'nowhere:1', '{marked}', ''])
    for (const command of [
      ['mark', 'unread', '--pane'],
      ['render', '--line', '1', '--pane'],
      ['next', '--to'],
    ])
      expect(
        await w.run('paneline', [...command, target], { env: agent.env }),
        `${command} ${target}`,
      ).toMatchObject({ exitCode: 1, stdout: '' });
});

test("the JSON of status has the conversation, and the pane's session and window", async () => {
  const w = await start();
  const agent = await w.agent('api', { session: 'my shop' });
  w.tmux('rename-window', '-t', agent.pane, 'the api');
  await expect
    .poll(w.status)
    .toMatchObject([{ conversation: agent.session, session: 'my shop', window: 0, windowName: 'the api' }]);
});
