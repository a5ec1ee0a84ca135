import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { bash, delegate, load, question, startClaude as start, TASK } from '../support/claude.js';
import { Client } from '../support/client.js';
import { installClaude, makeProject } from '../support/install-clients.js';
import { startModel, summaryOf } from '../support/model.js';
import { gate } from '../support/server.js';
import { world } from '../support/world.js';

const hook = (command) => [{ hooks: [{ type: 'command', command }] }];

async function launch(w, name, flags = '', pane = undefined) {
  const client = await new Client(w, name, pane).launch(`claude ${flags}`, '❯');
  await client.has({ agent: 'claude', evidence: 'hooks' });
  return client;
}

describe.each(['current', 'oldest'])('Claude Code, %s version', (version) => {
  test('a turn gives a badge, a summary, the branch and the context', async () => {
    const { w, claude, ask } = await start({ version });
    expect(claude.screen()).not.toMatch(/warning|error/i);
    const midway = gate();
    await ask({ text: 'The bug is fixed now.', midway });
    await claude.shows('🔄');
    midway.open();
    await claude.shows('✅');
    w.tmux('select-window', '-t', 'api');
    await claude.shows('');
    await w.barHas('Repair the login flow. Tests pass.');
    await w.barHas(/login-fix │ \d+% ctx/);
    expect(claude.screen()).not.toMatch(/hook error/i);
  });

  test('a running tool is the progress, and a closing question the badge', async () => {
    const { w, claude, ask } = await start({ version, configure: '[summary]\nbackend = "none"' });
    await ask(bash('sh hold.sh slow', { description: 'Run the slow tests' }), {
      text: 'They pass.\n\nShall I **push**?',
    });
    w.tmux('select-window', '-t', 'api');
    await w.barHas('Run the slow tests');
    w.release('slow');
    await claude.shows('❓');
    await w.barHas('Shall I push?');
  });

  test('approving a slow tool shows working before the tool ends', async () => {
    const { w, claude, ask } = await start({ version });
    await ask(bash('touch made && sh hold.sh slow'));
    await claude.shows('🔐');
    await w.barHas('api: Bash touch made && sh hold.sh slow');
    await claude.pressUntil('Enter', () => w.exists('project/made'));
    await claude.shows('🔄');
    w.release('slow');
    await claude.shows('✅');
  });

  test.each([
    ['permission', '🔐', [bash('touch made')], /Do you want to proceed/],
    ['question', '❓', [question], /enter to select/i],
    ['plan', '📝', [load('ExitPlanMode'), { tool: 'ExitPlanMode', input: {} }], /Exit plan mode\?/],
  ])('dismissing a %s gives idle', async (kind, glyph, steps, dialog) => {
    const { claude, ask } = await start({
      version,
      command: `claude --permission-mode ${kind === 'plan' ? 'plan' : 'default'}`,
    });
    await ask(...steps);
    await claude.shows(glyph);
    await claude.sees(dialog);
    await claude.pressUntil('Escape', () => !claude.screen().match(dialog));
    await claude.shows('');
    expect(await claude.history()).not.toContain('done');
  });

  test.each(['before', 'midway'])('Esc gives idle, with the answer held %s', async (when) => {
    const { claude, model, ask } = await start({ version });
    await ask({ text: 'A long story\nthat goes on\nand on and on', [when]: gate() });
    await claude.shows('🔄');
    await expect.poll(() => model.requests.some(({ body }) => body?.tools?.length)).toBe(true);
    claude.keys('Escape');
    await claude.shows('');
    expect(await claude.history()).not.toContain('done');
  });

  test('a background shell holds back done until it ends', async () => {
    const { w, claude, ask } = await start({ version });
    await ask(bash('sh hold.sh build', { run_in_background: true }));
    await claude.shows('⏳');
    w.release('build');
    await claude.shows('✅');
  });

  test('a nested claude -p leaves the pane alone and gets no summary', async () => {
    const { w, claude, model, ask } = await start({ version });
    const before = gate();
    model.script('INNER', { text: 'Inner reply.' });
    await ask(bash('claude -p INNER'), { text: 'Outer reply.', before });
    await expect.poll(() => model.requests.some(({ raw }) => raw.includes('Inner reply.'))).toBe(true);
    expect(await claude.history()).toEqual(['idle', 'working']);
    before.open();
    await claude.shows('✅');
    expect(model.summaries.map(({ raw }) => raw).join()).not.toMatch(/INNER|Inner/);
    expect((await w.paneline('doctor')).stdout).toContain('another agent started it');
  });

  test('claude -p writes the summary with no tools, hooks or saved conversation', async () => {
    const settings = { hooks: { SessionStart: hook('echo started >>"$HOME/starts"') } };
    const { w, claude, model, ask } = await start({
      version,
      settings,
      configure: '[summary]\nbackend = "agent"',
    });
    await ask({ text: 'The bug is fixed now.' });
    await claude.has({ state: 'done', goal: 'Repair the login flow', progress: 'Tests pass.' });
    for (const { raw, body } of model.summaries) {
      expect(Buffer.byteLength(raw)).toBeLessThan(5000);
      expect(body.tools ?? []).toEqual([]);
    }
    expect(w.read('starts')).toBe('started\n');
    expect((await w.run('find', ['.claude/projects', '-name', '*.jsonl'])).stdout.split('\n')).toHaveLength(
      1,
    );
  });
});

describe('Claude Code', () => {
  test('an API error stays through a visit, until the next turn', async () => {
    const { w, claude, ask } = await start();
    await ask({ status: 400, always: true });
    await claude.shows('❌');
    await w.barHas(/api: .*Scripted failure/);
    w.tmux('select-window', '-t', 'api');
    await w.barHas('login-fix');
    expect(w.screen.badge('api')).toBe('❌');
    await ask();
    await claude.shows('✅');
  });

  test('its task list is counted', async () => {
    const { w, claude, ask } = await start({ settings: { env: { CLAUDE_CODE_ENABLE_TODO_TOOLS: '1' } } });
    const create = (subject) => ({ tool: 'TaskCreate', input: { subject, description: subject } });
    const update = (taskId, status) => ({ tool: 'TaskUpdate', input: { taskId, status } });
    await ask(
      load('TaskCreate,TaskUpdate'),
      create('Find it'),
      create('Mend it'),
      update('1', 'completed'),
      update('2', 'in_progress'),
      bash('sh hold.sh slow'),
    );
    await claude.has({ progress: '1/2 A step (Mend it)' });
    w.release('slow');
  });

  test('a task that /rewind has undone is neither shown nor sent', async () => {
    const { claude, model, ask } = await start();
    await ask({ text: 'It is fixed.' }, { text: 'It is exported.' }, { text: 'never sent', before: gate() });
    await claude.has({ state: 'done', progress: 'Tests pass.' });
    model.summarize = () => summaryOf({ goal: 'Export reports', goalChanged: true, progress: 'Exported.' });
    await claude.submit('add CSV export to the reports');
    await claude.has({ state: 'done', goal: 'Export reports', progress: 'Exported.' });
    await claude.submit('/rewind');
    await claude.sees('(current)');
    claude.keys('Up');
    await claude.sees('❯ add CSV export to the reports\n    No code');
    await claude.pressUntil('Enter', () => !claude.screen().includes('It is exported.'));
    const sent = model.summaries.length;
    model.summarize = () => summaryOf();
    claude.keys('C-u');
    await claude.submit('also cover expired tokens');
    await claude.has({ goal: 'Repair the login flow', progress: 'also cover expired tokens' });
    expect(
      model.summaries
        .slice(sent)
        .map(({ body }) => body.messages[0].content)
        .join(),
    ).not.toMatch(/export/i);
  });

  test('a shell stopped from /tasks gives idle', async () => {
    const { claude, ask } = await start();
    await ask(bash('sh hold.sh build', { run_in_background: true }));
    await claude.shows('⏳');
    await claude.submit('/tasks');
    await claude.sees(/x to stop/);
    claude.keys('x');
    await claude.shows('');
  });

  test('a subagent stays blocked while the main agent stops, and is waited for', async () => {
    const { w, claude, model, ask } = await start();
    const before = gate();
    model.script('SUBTASK', bash('touch made && sh hold.sh part'));
    await ask(delegate, { text: 'It is delegated.', before });
    await claude.shows('🔐');
    before.open();
    await claude.has({ state: 'permission', progress: expect.stringMatching(/delegated|Tests pass/) });
    await claude.pressUntil('Enter', () => w.exists('project/made'));
    await claude.shows('⏳');
    w.release('part');
    await claude.shows('✅');
  });

  test('a subagent that is stopped leaves no badge of its own', async () => {
    const { claude, model, ask } = await start();
    model.script('SUBTASK', bash('sh hold.sh part'));
    await ask(delegate);
    await claude.shows('⏳');
    await claude.submit('/tasks');
    await claude.sees(/x to stop/);
    claude.keys('x');
    await claude.shows('✅');
  });

  test('a loop shows until Esc cancels it', async () => {
    const { claude, ask } = await start();
    await ask({
      tool: 'ScheduleWakeup',
      input: { delaySeconds: 600, reason: 'poll', prompt: 'tick', noop: false },
    });
    await claude.shows('🌀');
    claude.keys('Escape');
    await claude.shows('');
  });

  test('a queued prompt keeps it working, with no done in between', async () => {
    const { claude, ask } = await start();
    const [midway, before] = [gate(), gate()];
    await ask({ text: 'First answer here.', midway }, { text: 'Second answer.', before });
    await claude.shows('🔄');
    await claude.submit('and then this');
    await claude.sees(/queued/i);
    midway.open();
    await claude.sees('First answer here.');
    before.open();
    await claude.shows('✅');
    expect(await claude.history()).toEqual(['idle', 'working', 'done']);
  });

  test('a Stop that another hook blocks is not done', async () => {
    const block = 'test -e "$HOME/blocked" || { touch "$HOME/blocked"; echo keep going >&2; exit 2; }';
    const { claude, model, ask } = await start({ settings: { hooks: { Stop: hook(block) } } });
    const before = gate();
    await ask({ text: 'First try.' }, { text: 'Second try.', before });
    await expect.poll(() => model.requests.some(({ raw }) => raw.includes('keep going'))).toBe(true);
    expect(await claude.history()).toEqual(['idle', 'working']);
    before.open();
    await claude.shows('✅');
  });

  test('a prompt that another hook blocks does not stay working', async () => {
    const { claude, ask } = await start({
      settings: { hooks: { UserPromptSubmit: hook('echo refused >&2; exit 2') } },
    });
    await ask();
    await claude.sees('refused');
    await claude.has({ state: 'idle', goal: expect.any(String) });
    await claude.shows('');
  });

  test('a conversation sent to the background keeps a true badge in its pane', async () => {
    const { claude, model, ask } = await start();
    await ask();
    await claude.shows('✅');
    claude.keys('Left');
    await claude.sees('moved to the background');
    await claude.pressUntil('Enter', () => !claude.screen().includes('moved to the background'));
    await claude.sees(`❯ ${TASK}`);
    const before = gate();
    model.script(TASK, { ...bash('touch made'), before }, { text: 'Finished in the daemon.' });
    await claude.submit('one more thing');
    await claude.shows('🔄');
    before.open();
    await claude.shows('🔐');
    await claude.pressUntil('Enter', () => claude.screen().includes('Finished in the daemon.'));
    await claude.shows('✅');
    await claude.has({ goal: 'Repair the login flow', progress: 'Finished in the daemon.' });
  });

  test('/background in the middle of a turn leaves no badge behind', async () => {
    const { claude, ask } = await start();
    await ask({ text: 'A long story', midway: gate(), always: true });
    await claude.shows('🔄');
    await claude.submit('/background');
    await claude.shows('');
  });

  test('a compaction in the middle of a turn is still that turn', async () => {
    const { w, claude, ask } = await start();
    for (const text of ['One.', 'Two.']) {
      await ask({ text });
      await claude.sees(text);
      await claude.shows('✅');
    }
    const [before, turns] = [gate(), (await claude.history()).length];
    await ask(
      { ...bash('ls'), tokens: 990_000 },
      { text: `<summary>Asked to ${TASK}.</summary>` },
      { text: 'Finished.', before },
    );
    await expect
      .poll(async () => (await w.run('grep', ['-r', 'isCompactSummary', '.claude/projects'])).exitCode)
      .toBe(0);
    await claude.has({ state: 'working', goal: 'Repair the login flow' });
    before.open();
    await claude.shows('✅');
    expect((await claude.history()).slice(turns)).toEqual(['working', 'done']);
  });

  test('hooks run from a settings file with a byte-order mark', async () => {
    const model = await startModel();
    const prepare = (box) => {
      makeProject(box);
      installClaude(box, model.env);
      box.write('.claude/settings.json', `\ufeff${box.read('.claude/settings.json')}`);
    };
    await launch(await world({ prepare }), 'api');
  });

  test('/clear drops the summary, /exit the agent, and resume brings the summary back', async () => {
    const { w, claude, ask } = await start({
      command: 'claude --session-id 11111111-1111-4111-8111-111111111111',
    });
    await ask();
    await claude.has({ state: 'done', goal: 'Repair the login flow', contextPercent: expect.any(Number) });
    await claude.submit('/clear');
    await claude.has({ state: 'idle', goal: null, progress: null, contextPercent: null });
    await claude.submit('/exit');
    await expect.poll(claude.status).toBeUndefined();
    await launch(w, 'api', '--resume 11111111-1111-4111-8111-111111111111', claude.pane);
    await claude.has({ state: 'idle', goal: 'Repair the login flow' });
  });

  test('two clients in one window keep their own summaries, and SIGKILL leaves nothing', async () => {
    const { w, claude, model, ask } = await start();
    model.summarize = ({ raw }) =>
      summaryOf({ goal: raw.includes('the docs') ? 'Write the docs' : 'Repair the login flow' });
    const other = await launch(
      w,
      'api',
      '',
      w.tmux(
        'split-window',
        '-hd',
        '-P',
        '-F',
        '#{pane_id}',
        '-t',
        claude.pane,
        '-c',
        w.path('project'),
        'sh',
      ),
    );
    await ask({ text: 'never sent', before: gate() });
    model.script('the docs', bash('touch made'));
    await other.submit('write the docs');
    await claude.shows('🔐🔄');
    await claude.has({ state: 'working', goal: 'Repair the login flow' });
    await other.has({ state: 'permission', goal: 'Write the docs' });
    process.kill(await other.pid(), 'SIGKILL');
    await claude.shows('🔄');
    expect(await other.status()).toBeUndefined();
  });

  test('started through a shell and a shim of its own name, it is not taken for nested', async () => {
    const { w } = await start();
    w.write('shims/.keep', '');
    symlinkSync('/bin/sh', w.path('shims/claude'));
    const shimmed = await new Client(w, 'shim').launch(`sh -c "~/shims/claude -c 'claude; true'; true"`, '❯');
    await shimmed.has({ evidence: 'hooks' });
  });

  test("the user's own statusLine still shows", async () => {
    const { claude } = await start({
      settings: { statusLine: { type: 'command', command: `grep -o '"version":"[0-9]' | sed 's/^/mine /'` } },
    });
    await claude.sees('mine "version":"2');
  });
});

test("Ctrl-O in the picker answers Claude Code's own dialog, from another window", async () => {
  const { w, claude, ask } = await start();
  await ask(bash('touch made'));
  await claude.shows('🔐');
  w.screen.keys('C-b', 'A');
  await expect.poll(w.screen.screen).toContain('Enter go');
  w.screen.keys('C-o');
  await expect.poll(w.screen.screen).toMatch(/TYPING INTO[\s\S]*touch made[\s\S]*❯ 1\. Yes/);
  // The client drops keys for a moment after it has drawn a dialog.
  const approve = () => w.exists('project/made') || void w.screen.keys('Enter');
  await expect.poll(approve, { interval: 700 }).toBe(true);
  w.screen.keys('C-o');
  await expect.poll(w.screen.screen).toMatch(/> ✅ done[\s\S]*0:home\*/);
});
