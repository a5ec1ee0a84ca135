import { rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectBarAndKeys } from '../support/scenes.js';
import { ScriptedAgent } from '../support/scripted-agent.js';
import { sandbox, world } from '../support/world.js';

const SILENT = { exitCode: 0, stdout: '', stderr: '' };
const commandsOf = (settings) =>
  Object.values(settings.hooks)
    .flat()
    .flatMap(({ hooks }) => hooks.map(({ command }) => command));

test('a server that starts after setup gets the bar, with spaces and quotes in every path', async () => {
  const box = sandbox({ homeName: `it's a "home" #1 $x` });
  box.env.XDG_DATA_HOME = `${box.dir}/it's "data" #S 5%d $x`;
  await box.paneline('setup', '--yes');
  box.startTmux();
  const screen = await box.attach();
  await expectBarAndKeys(box, screen);
});

test('uninstall gives a running server back its look, keys and hooks', async () => {
  const dump = (box) =>
    ['show -s', 'show -g', 'show -gw', 'show-hooks -g', 'show-hooks -gw', 'list-keys', 'show -p -t %0']
      .map((command) => box.tmux(...command.split(' ')))
      .join('\n');
  const box = sandbox();
  box.configure('[bar]\nborders = true');
  box.startTmux();
  const before = dump(box);
  await box.paneline('setup', '--yes');
  const screen = await box.attach();
  await (await ScriptedAgent.start(box, 'home', { pane: '%0' })).ask();
  await expect.poll(() => screen.badge('home')).toBe('🔐');
  await box.paneline('uninstall', '--yes');
  await expect.poll(() => screen.rows()).toEqual(['', expect.stringMatching(/^\[main\] 0:home\*/)]);
  await expect.poll(() => dump(box)).toBe(before);
  await expect.poll(box.services).toEqual([]);
  expect(box.exists(box.live)).toBe(false);
});

test('only free keys are bound, and setup says which', async () => {
  const box = sandbox();
  box.write('.tmux.conf', 'bind a send-prefix');
  box.startTmux();
  expect((await box.paneline('setup', '--yes')).stdout).toContain('prefix N for next, prefix A for pick');
  expect(box.tmux('list-keys')).toMatch(/prefix +a +send-prefix/);
});

test("the user's statusLine gets the same input: in tmux, outside it, and with paneline gone", async () => {
  const prepare = (box) =>
    box.write('.claude/settings.json', { statusLine: { type: 'command', command: `printf "it's "; cat` } });
  const w = await world({ prepare });
  const agent = await w.agent('api');
  const echoes = async () => {
    const fields = { context_window: { used_percentage: 41 }, cost: { total_cost_usd: 1.5 } };
    expect(await agent.statusLine(fields)).toMatchObject({
      ...SILENT,
      stdout: `it's ${agent.payload(fields)}`,
    });
  };
  await echoes();
  await expect.poll(() => w.statusOf(agent.pane)).toMatchObject({ contextPercent: 41, cost: 1.5 });
  rmSync(w.path('.local/share/paneline'), { recursive: true });
  await echoes();
  await w.paneline('setup', '--yes');
  agent.env = {};
  await echoes();
});

test('outside tmux hooks start no Node and write nothing, and with paneline gone they stay silent', async () => {
  const box = sandbox();
  for (const folder of ['.codex', '.gemini']) box.write(`${folder}/used`, '');
  await box.paneline('setup', '--yes');
  const commands = ['.claude/settings.json', '.codex/hooks.json', '.gemini/settings.json'].flatMap((file) =>
    commandsOf(JSON.parse(box.read(file))),
  );
  const runAll = async (env) => {
    for (const command of new Set(commands))
      expect(await box.run('sh', ['-c', command], { env, input: 'x'.repeat(2e5) })).toMatchObject(SILENT);
  };
  await runAll({
    NODE_OPTIONS: `-r ${box.write('mark.cjs', 'require("node:fs").writeFileSync(process.env.HOME + "/started", "")')}`,
  });
  expect(box.exists('started') || box.exists('.local/state')).toBe(false);
  rmSync(box.path('.local/share/paneline'), { recursive: true });
  await runAll({ TMUX: `${box.socket},1,0` });
});

test('hooks find Node by the record, then by PATH, and doctor reports a record that is gone', async () => {
  const w = await world();
  const agent = await w.agent('api', { cwd: w.repository('shop', 'topic').cwd });
  w.tmux('select-window', '-t', 'api');
  w.script('node', 'exit 127');
  await agent.finish();
  await w.barHas('topic');

  for (const link of [`${w.bin}/node`, w.path('.local/share/paneline/node')]) rmSync(link);
  symlinkSync(process.execPath, `${w.bin}/node`);
  symlinkSync('/gone/node', w.path('.local/share/paneline/node'));
  agent.cwd = w.repository('other', 'second').cwd;
  await agent.finish();
  await w.barHas('second');
  expect(await w.paneline('doctor')).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('Node that setup recorded is gone'),
  });
});
