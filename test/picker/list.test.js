import { statSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { world } from '../support/world.js';
import { NO_MODEL, openPicker, report, selected } from './support.js';

async function threeAgents(options) {
  const w = await world({ settings: NO_MODEL, width: 120, height: 34, ...options });
  const goals = {
    api: 'Move billing webhooks to the queue',
    web: 'Add saved carts',
    docs: 'Write the guide',
  };
  const agents = {};
  for (const [name, goal] of Object.entries(goals)) {
    agents[name] = await w.agent(name);
    await agents[name].prompt(goal);
    await w.shows(name, '🔄');
  }
  const selects = (name) => expect.poll(() => selected(w.screen)).toBe(name);
  return { w, selects, ...agents };
}

test("an agent's repository, changes and pull request show at every width, and git leaves the index alone", async () => {
  const w = await world({ settings: NO_MODEL });
  const { cwd, git } = w.repository('folder', 'retry-queue', 'https://git.test/acme/shop.git');
  git('update-ref', 'refs/remotes/origin/main', 'HEAD');
  for (const name of ['a', 'b']) w.write(`folder/${name}`, 'one\ntwo\n');
  git('add', '.');
  git('commit', '-m', 'Add');
  w.write('folder/a', 'one\n2\n3\n4\n');
  const agent = await w.agent('api', { cwd });
  await agent.finish('Move billing webhooks to the queue');
  await agent.statusLine({ context_window: { used_percentage: 41 }, cost: { total_cost_usd: 1.5 } });
  const pr = { number: 482, state: 'open', checks: 'failing', url: '', failedCheck: 'lint' };
  await report(agent, {
    type: 'prRead',
    branch: 'retry-queue',
    pr: { ...pr, review: 'changes', hasConflicts: true },
  });
  // A file that is only touched is what makes git refresh its index.
  utimesSync(`${cwd}/b`, 1, 1);
  const indexTime = statSync(`${cwd}/.git/index`).mtimeMs;

  const facts = ['shop', 'retry-queue', '#482 ✗', '+3 -1', '↑1', '41% ctx', '$1.50', 'webhooks to the queue'];
  const notes = ['conflicts', 'changes requested', 'lint failed'];
  for (const width of [80, 120, 200]) {
    const board = w.terminal(`TMUX=${w.paneEnv('%0').TMUX} paneline pick`, width, 24);
    await expect
      .poll(() => [...facts, ...notes].filter((fact) => !board.screen().includes(fact)))
      .toEqual([]);
    await expect.poll(board.screen).toMatch(width === 200 ? / │ screen of api/ : /^screen of api/m);
  }
  expect(statSync(`${cwd}/.git/index`).mtimeMs).toBe(indexTime);
});

test('the search is fuzzy, covers several fields, and marks what it matched', async () => {
  const { w, selects } = await threeAgents();
  await openPicker(w);
  w.screen.keys('-l', 'svdcrt work');
  await expect.poll(w.screen.screen).toContain('1/3');
  await selects('web');
  w.screen.keys('C-u', 'g', 'u', 'd', 'e', 'Left', 'Left', 'i');
  await expect.poll(w.screen.screen).toContain('Search: guide');
  await expect.poll(w.screen.coloured).toMatch(/\[35m\S*guide/);
  w.screen.keys('C-e', 'z', 'z', 'Enter');
  await expect.poll(w.screen.screen).toContain('No agent matches.');
});

test('the usual keys and the mouse move the selection, and no other key does', async () => {
  const { w, selects } = await threeAgents();
  await openPicker(w);
  const moves = { 'C-j': 'web', Tab: 'docs', BTab: 'web', Home: 'api', End: 'docs', 'C-k': 'web' };
  for (const [key, name] of Object.entries(moves)) {
    w.screen.keys(key);
    await selects(name);
  }
  w.screen.keys('Right', 'Left', 'F5', 'IC', 'BSpace', 'C-u', 'M-x', 'C-Right', 'C-y', 'Down');
  await selects('docs');
  expect(w.screen.screen()).toMatch(/Search: +3\/3/);

  await w.screen.click('Move billing');
  await selects('api');
  w.screen.keys('-l', '\x1b[<65;10;6M');
  await selects('web');
  const row =
    w.screen
      .screen()
      .split('\n')
      .findIndex((line) => line.includes('Write the guide')) + 1;
  w.screen.keys('-l', `\x1b[<0;10;${row}M\x1b[<0;10;${row}m`.repeat(2));
  await expect.poll(w.screen.screen).toMatch(/^screen of docs/);
});

test("the preview keeps a pane's colours, and under NO_COLOR nothing has any", async () => {
  const { w, api } = await threeAgents();
  api.print(
    '\x1b[38;5;99mfirst\r\nsecond\x1b[0m \x1b]8;;http://link.test\x07link\x1b]8;;\x07 \x1b(0qq\x1b(B',
  );
  const open = (env) => w.terminal(`${env} TMUX=${w.paneEnv('%0').TMUX} paneline pick`, 200, 24);
  const [coloured, plain] = [open(''), open('NO_COLOR=1')];
  await expect.poll(coloured.coloured).toMatch(/\[38;5;99m\S*second/);
  expect(coloured.coloured()).not.toContain('link.test');
  await expect.poll(plain.screen).toContain('second link ──');
  expect(plain.coloured()).not.toMatch(/\[(?:3[0-8]|4[0-8]|9\d)[;m]/);
});

test('the history tells of each turn since the last look, and an agent can be marked read and unread', async () => {
  const { w, api, selects } = await threeAgents();
  await api.stop('The webhooks are moved.');
  await api.finish('Now add a test', 'Which runner should I use?');
  await w.shows('api', '❓');
  await openPicker(w);
  w.screen.keys('C-t');
  await expect
    .poll(w.screen.screen)
    .toMatch(
      /\d:\d\d +you +Move billing[\s\S]*done +The webhooks are moved[\s\S]*you +Now add a test[\s\S]*asked +Which/,
    );
  w.screen.keys('C-r');
  await expect.poll(w.screen.screen).toMatch(/> +idle[\s\S]*Nothing new since[\s\S]*asked +Which/);
  await selects('api');
  w.screen.keys('C-r');
  await expect.poll(w.screen.screen).toMatch(/> ✅ done[\s\S]*looked +─+.\n.*you +Now add.*\n.*asked +Which/);
});

test('the history keeps an error that is marked read, and tells of a check that fails later', async () => {
  const w = await world({ settings: NO_MODEL });
  const agent = await w.agent('api', { cwd: w.repository('shop', 'topic').cwd });
  await agent.prompt();
  await agent.hook('StopFailure', { error: 'overloaded' });
  await Promise.all([
    agent.settled,
    w.shows('api', '❌'),
    expect.poll(w.status).toMatchObject([{ branch: 'topic', state: 'error' }]),
  ]);
  await openPicker(w);
  w.screen.keys('C-t', 'C-r');
  await expect.poll(w.screen.screen).toMatch(/> +idle[\s\S]*Nothing new[\s\S]*failed +overloaded/);

  const pr = { number: 482, state: 'open', url: '' };
  for (const checks of [{ checks: 'pending' }, { checks: 'failing', failedCheck: 'lint' }])
    await report(agent, { type: 'prRead', branch: 'topic', pr: { ...pr, ...checks } });
  await expect.poll(w.screen.screen).toMatch(/looked +─+.\n.(?:\w{3} \d\d )?\d\d:\d\d +check +lint failed/);
  const list = () => w.screen.screen().split('Since you')[0];
  await expect.poll(() => list().match(/lint failed/g) ?? []).toHaveLength(1);
});

test('a board stays open after Enter and Esc, and follows agents as they change and end', async () => {
  const { w, web, docs } = await threeAgents();
  const board = { screen: () => w.capture('%0') };
  w.type('%0', 'paneline pick --stay');
  await expect.poll(board.screen).toContain('3/3');
  w.screen.keys('-l', 'carts');
  w.screen.keys('Enter');
  await expect.poll(w.screen.screen).toMatch(/^screen of web/);
  w.tmux('send-keys', '-t', '%0', 'Escape');
  await docs.ask();
  process.kill(web.pid);
  await expect.poll(board.screen).toMatch(/2\/2\n.*🔐 permission.*docs/);
  w.tmux('send-keys', '-t', '%0', 'C-c');
  await expect.poll(board.screen).not.toContain('Enter go');
});

test.each([
  ['a session of its own', []],
  ['a session with the same windows', ['-t', 'main']],
])('Enter moves the client that shows the picker, though one in %s was used since', async (_, group) => {
  const w = await world({ settings: NO_MODEL });
  await (await w.agent('api')).ask();
  w.tmux('new-session', '-d', '-s', 'other', ...group);
  const other = await w.attach({ session: 'other' });
  await openPicker(w);
  await expect.poll(w.screen.screen).toContain('screen of api');
  other.keys('-l', 'typed');
  await expect.poll(other.screen).toContain('typed');
  w.screen.keys('Enter');
  await expect.poll(w.screen.screen).toMatch(/^screen of api[\s\S]*\[main\]/);
  expect(other.screen()).toContain('typed');
});

test('columns line up after scripts and emoji whose width is disputed', async () => {
  const w = await world({ settings: NO_MODEL });
  const goals = { plain: 'Add carts', 'a❤️⚠️': 'हिन्दी की किताबें दिखाइए', '👨‍👩‍👧': 'แก้ไขที่นี่' };
  for (const [name, goal] of Object.entries(goals)) {
    const agent = await w.agent('api', { pane: w.window(name) });
    await agent.finish(goal, 'Pushed.');
    await agent.context(41);
  }
  const board = w.terminal(`TMUX=${w.paneEnv('%0').TMUX} paneline pick`, 100, 24);
  await expect.poll(() => board.screen().match(/41% ctx/g)).toHaveLength(3);
  for (const goal of Object.values(goals)) expect(board.screen()).toContain(`${goal}  `);

  // Only the terminal knows its cells, so it is asked where its cursor is after a search.
  board.tmux('copy-mode');
  const columnsOf = (text) =>
    Object.keys(goals).map(() => {
      board.tmux('send-keys', '-X', 'search-backward-text', text);
      return board.tmux('display-message', '-p', '#{copy_cursor_x}');
    });
  for (const text of ['41% ctx', 'Pushed.']) expect(new Set(columnsOf(text)).size).toBe(1);
});
