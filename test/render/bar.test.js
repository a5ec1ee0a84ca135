import { join } from 'node:path';
import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { SEED, trickyLine } from '../support/arbitraries.js';
import { startModel, summaryOf } from '../support/model.js';
import { ROOT } from '../support/sandbox.js';
import { ScriptedAgent } from '../support/scripted-agent.js';
import { sandbox, world } from '../support/world.js';

const GOAL = 'Move billing webhooks to the retry queue';
const PROGRESS = 'Handler is done; two idempotency tests still fail on the staging database.';
const SUMMARY = `${GOAL}. ${PROGRESS}`;

async function start({
  settings = '',
  summary = { goal: GOAL, progress: PROGRESS },
  branch = 'retry-queue',
  ...options
} = {}) {
  const model = await startModel();
  model.summarize = () => summaryOf(summary);
  const w = await world({ env: model.env, settings, ...options });
  const agent = await w.agent('api', { cwd: w.repository('shop', branch).cwd });
  await agent.finish();
  await agent.context(41);
  w.tmux('select-window', '-t', 'api');
  await w.barHas('41% ctx');
  return { w, agent };
}

const leftOf = (row) =>
  row
    .replace(/^\[main\] 0:home. 1:api\*(?: │ )?/, '')
    .replace(/ {2,}.*| ?"[^"]*" \d.*| ?retry-queue │.*/, '')
    .trim();
const summaryOn = (screen) => screen.rows().map(leftOf).filter(Boolean);

test('split wraps at a word for each client, and the tabs stay whole and clickable', async () => {
  const { w } = await start({ width: 300 });
  const narrow = await w.attach({ width: 130 });
  await expect.poll(() => summaryOn(w.screen)).toEqual([SUMMARY]);
  await expect.poll(() => summaryOn(narrow).join(' ')).toBe(SUMMARY);
  expect(summaryOn(narrow)).toHaveLength(2);
  for (const width of [250, 170, 141, 127, 120]) {
    w.screen.resize(width);
    await expect
      .poll(() => [stringWidth(w.screen.rows()[1]), summaryOn(w.screen).join(' ')])
      .toEqual([width, SUMMARY]);
    expect(w.screen.rows()[0]).toMatch(/^\[main\] 0:home. 1:api\* /);
  }
  await w.screen.click('0:home');
  await expect.poll(() => w.screen.rows()[0]).toMatch(/^\[main\] +0:home\*/);
  expect(w.screen.bar()).not.toContain('billing');
});

test('as row 2 narrows, the branch goes first, then the counts, and who waits stays longest', async () => {
  const { w } = await start({ settings: '[bar]\nlayout = "append"' });
  await (await w.agent('web')).ask();
  for (const [width, row] of [
    [190, /database\. +retry-queue │ 41% ctx ┃ 🔐 2:web: Bash npm run migrate │ 🔐1$/],
    [
      150,
      /^Move billing webhooks to the retr.* Handler.*… +retry-queue │ 41% ctx ┃ 🔐 2:web: Bash npm run migrate │ 🔐1$/,
    ],
    [90, /^Move billing webhooks… Handler is.*… +41% ctx ┃ 🔐 2:web: Bash npm run… │ 🔐1$/],
    [80, /^Move billing webhooks… Handler is.*… +41% ctx ┃ 🔐 2:web: Bash.*…(?: │ 🔐1)?$/],
    [40, /^Move billing.*… +41% ctx ┃ 🔐 2:web$/],
  ]) {
    w.screen.resize(width);
    await expect.poll(() => w.screen.rows()[1]).toMatch(row);
  }
});

test.each(['split', 'append'])('in %s, row 2 cuts only what it must, at any width', async (layout) => {
  const goal = `${GOAL} and make each handler idempotent`;
  const { w } = await start({
    settings: `[bar]\nlayout = "${layout}"`,
    summary: { goal, progress: PROGRESS },
    branch: 'feature/billing-webhooks-retry-queue-2',
  });
  await (await w.agent('infra-terraform-staging')).ask('terraform apply -auto-approve -target module.db');
  await w.barHas('🔐1');
  for (let width = 300; width > 30; width -= 7) {
    w.screen.resize(width);
    // The row ends in a space, and the terminal may cut the last row before the new one is drawn.
    await expect.poll(() => stringWidth(w.screen.rows()[1])).toBe(width - 1);
    await expect.poll(() => w.screen.rows()[1]).toMatch(/ {2}(feature\S+2 │ )?41% ctx ┃ 🔐.*(1|…|staging)$/);
    expect(w.screen.rows()[1]).not.toContain('……');
    if (w.screen.rows()[1].includes('…')) expect(w.screen.rows()[1]).not.toMatch(/ {5}/);
  }
});

test('wide text with no spaces wraps without losing a character', async () => {
  const goal = '請求のウェブフックを再試行キューに移動する。';
  const progress = 'ハンドラは完成したが冪等性のテストが二件まだ失敗している';
  const { w } = await start({ summary: { goal, progress } });
  for (const width of [101, 102, 130, 131]) {
    w.screen.resize(width);
    await expect
      .poll(() => [stringWidth(w.screen.rows()[1]), summaryOn(w.screen).join('').replace(' ', '')])
      .toEqual([width, goal + progress]);
  }
});

test('a changed bar keeps its row, its jobs and its hooks, and gets one row more', async () => {
  const tmuxConf = `set -g status-right '#(echo job ran)'\nset-hook -g session-window-changed 'set -g status-left "hook ran "'`;
  const { w } = await start({ tmuxConf });
  await expect.poll(() => w.screen.rows()[0]).toMatch(/^hook ran 0:home- 1:api\* +job ran$/);
  expect(leftOf(w.screen.rows()[1])).toBe(SUMMARY);
});

test('split gives way to append where the tabs are not on the left', async () => {
  const { w } = await start({
    tmuxConf: 'set -g status-justify centre',
    settings: '[bar]\nlayout = "split"',
  });
  await expect.poll(() => leftOf(w.screen.rows()[1])).toBe(SUMMARY);
});

test('the layout follows the settings live', async () => {
  const { w } = await start({ width: 100 });
  w.configure('[bar]\nlayout = "append"\nrows = 2');
  await expect
    .poll(() => w.screen.rows(3).map(leftOf))
    .toEqual(['', SUMMARY.slice(0, 98), 'staging database.']);
  w.configure('[bar]\nlayout = "badges"\nborders = true');
  await expect.poll(() => w.screen.rows()).toEqual(['', expect.stringMatching(/^\[main\] 0:home- 1:api\*/)]);
  expect(w.screen.screen().split('\n')[0]).toContain(`─ ${GOAL} ─`);
});

test('context is coloured as it fills, and unknown shows nothing', async () => {
  const { w, agent } = await start();
  await agent.context(70);
  await expect.poll(w.screen.coloured).toMatch(/48;5;223m70% ctx/);
  await agent.context(90);
  await expect.poll(w.screen.coloured).toMatch(/48;5;217m90% ctx/);
  await agent.context(null);
  await w.barLacks('ctx');
});

test("the fragments work in a bar of one's own", async () => {
  const tmuxConf = `set -g status-right-length 99\nset -g status-right '<#{E:@paneline_goal}|#{E:@paneline_branch}|#{E:@paneline_context}|#{E:@paneline_attention}>'`;
  const { w } = await start({ tmuxConf, settings: '[bar]\nlayout = "badges"' });
  await (await w.agent('web')).ask('ls');
  await w.barHas(`<${GOAL}|retry-queue|41% ctx|🔐 2:web: Bash ls>`);
});

test('tmux/two-line.conf draws both rows with only a Stop hook and no setup', async () => {
  const model = await startModel();
  model.summarize = () => summaryOf({ goal: GOAL, progress: PROGRESS });
  const box = sandbox({ env: model.env });
  box.write('.tmux.conf', `source-file '${join(ROOT, 'tmux/two-line.conf')}'\nset -g status-interval 1`);
  const hooks = { SessionStart: [], Stop: [{ hooks: [{ command: 'paneline hook claude', async: true }] }] };
  box.write('.claude/settings.json', { hooks, statusLine: { command: 'paneline statusline' } });
  box.startTmux();
  const screen = await box.attach({ width: 140 });
  const agent = await ScriptedAgent.start(box, 'api', { cwd: box.repository('shop', 'retry-queue').cwd });
  box.tmux('select-window', '-t', 'api');
  await agent.stop();
  await agent.context(41);
  await expect
    .poll(() => screen.rows())
    .toEqual([
      expect.stringMatching(
        /^Move billing webhooks to the retry queue\. Handler is done; two +0:home +1:api ✅ +\d\d:\d\d$/,
      ),
      expect.stringMatching(
        /^idempotency tests still fail on the staging database\. +retry-queue │ 41% ctx ┃ ✅1$/,
      ),
    ]);
});

test('any text is drawn exactly and within the width, from options and from #(...)', async () => {
  const ROOM = 37;
  const w = await world({ settings: '[bar]\nlayout = "badges"', width: 220 });
  const pane = w.format('home', '#{pane_id}');
  const job = (line) =>
    `#(paneline render --line ${line} --pane "#{pane_id}" --width 200 --wrap ${ROOM} #{@run})`;
  const rows = [`#{E:@paneline_summary}`, job(1).replace('200', ROOM), job(2)];
  w.tmux(
    'set',
    '-g',
    'status',
    '4',
    ...rows.flatMap((row, index) => [';', 'set', '-g', `status-format[${index + 1}]`, row]),
  );
  let run = 0;
  const isDrawn = async (text) => {
    await w.run('paneline', ['signal', 'working', '--', text], { env: w.paneEnv(pane) });
    await expect.poll(() => w.screen.rows(3)[0]).toBe(text);
    // A changed command runs again at once.
    w.tmux('set', '-g', '@run', ' '.repeat(++run));
    await expect
      .poll(() => w.screen.rows().join('').replaceAll(' ', ''))
      .toBe(`${text.replaceAll(' ', '')}┃🔄1`);
    expect(stringWidth(w.screen.rows()[0])).toBeLessThanOrEqual(ROOM);
  };
  const examples = [
    ['PR #12 100%H #[fg=red]x #{pane_id} #(touch hacked) a,b} ##y 日本語 end;'],
    ['0'],
    ['a ###[b] #'],
  ];
  await fc.assert(fc.asyncProperty(trickyLine(7), isDrawn), {
    seed: SEED,
    numRuns: 25,
    examples,
    endOnFailure: true,
  });
  expect(w.exists('hacked')).toBe(false);
});

test.each(['split', 'append'])(
  'in %s, a long goal and the step are both readable from 80 columns',
  async (layout) => {
    const goal = 'Move billing webhooks to the retry queue and make each of the twelve handlers idempotent';
    const { w, agent } = await start({ settings: `[bar]\nlayout = "${layout}"`, summary: { goal } });
    await (await w.agent('web')).ask();
    await agent.prompt('go on');
    agent.calls('Edit', { file_path: `${agent.cwd}/services/billing/src/webhooks/handlers/retry.ts` });
    for (const width of [260, 80, 81, 97, 120, 140]) {
      w.screen.resize(width);
      const step =
        width === 260 ? 'Edit services/billing/src/webhooks/handlers/retry.ts' : /Edit\s.*retry\.ts/s;
      // The row ends in a space.
      await expect.poll(() => stringWidth(w.screen.rows()[1])).toBe(width - 1);
      await w.barHas(step);
      expect(w.screen.bar()).toContain('Move billing webhooks');
    }
    expect(await w.statusOf(agent.pane)).toMatchObject({ goal });
  },
);

test('joiners stay in the words that need them, and the row keeps its width', async () => {
  const { w } = await start({
    summary: { goal: 'می\u200cخواهم', progress: 'ප්\u200dරශ්නය क्\u200dष end' },
    settings: '[bar]\nlayout = "append"',
  });
  await w.barHas('می\u200cخواهم');
  await w.barHas(/ප්\u200d?රශ්නය क्\u200d?ष end +retry-queue │ 41% ctx$/);
  expect(w.screen.rows()[0]).toContain('0:home');
});
