// What the scenario with the real clients does not reach.
import { readFileSync } from 'node:fs';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { findAgent } from '../../src/hooks/agents.ts';
import { runsOnce } from '../../src/hooks/qwen/command-line.ts';
import { matchPatterns } from '../../src/signals/rules.ts';
import { viewOf } from '../../src/state/view-of.ts';
import { fixture } from '../support/fixtures.js';
import { startPipeline } from '../support/pipeline.js';

const APP = { path: '/home/a b/.local/share/paneline/app', withinHome: '/.local/share/paneline/app' };
const [kimiConfig] = findAgent('kimi').wiring;
const OWN_HOOK = '[[hooks]]\nevent = "Stop"\ncommand = "say done"\n';

test.each([
  ['nothing', ''],
  ['a hook of its own', `model = "a"\n\n${OWN_HOOK}# about what follows\n`],
  ['CRLF and a byte-order mark', `\ufeffmodel = "a"\r\n${OWN_HOOK.replaceAll('\n', '\r\n')}`],
])("Kimi Code's config with %s gets the hooks once, and loses only them", (_, text) => {
  const wired = kimiConfig.wire(text, APP);
  expect(parse(wired.replace('\ufeff', '')).hooks.map(({ event }) => event)).toContain('PermissionRequest');
  expect(kimiConfig.wire(wired, APP)).toBe(wired);
  expect(kimiConfig.unwire(`${wired}[added]\nlater = true\n`)).toBe(`${text}[added]\nlater = true\n`);
});

test("Kimi Code's config is refused where it cannot take the hooks, without quoting it", () => {
  expect(parse(kimiConfig.wire('hooks = []\nmodel = "a"', APP)).model).toBe('a');
  expect(() => kimiConfig.wire('hooks = [{ event = "Stop", command = "x" }]', APP)).toThrow('inline list');
  expect(() => kimiConfig.wire('a = 1\napi_key = "secret', APP)).toThrow(/^line 2: [^\n]*$/);
});

test.each([
  ['approval', { dialog: { kind: 'permission', detail: expect.stringContaining('touch made') } }, {}],
  ['question', { dialog: { kind: 'question', detail: expect.stringContaining('Which database?') } }, {}],
  ['working', { dialog: undefined, isBusy: true }, { step: 'Run touch made; sh hold.sh a' }],
  [
    'done',
    { isBusy: false },
    { ending: { reply: expect.stringContaining('Fixed it all.') }, tokens: 50_000 },
  ],
  ['error', { isBusy: false }, { ending: { error: expect.stringContaining('Scripted failure') } }],
  ['interrupted', { isBusy: false }, { ending: undefined }],
])("Cline's %s screen", (name, matches, story) => {
  const { screen } = findAgent('cline');
  const lines = readFileSync(fixture(`screens/cline-${name}.txt`), 'utf8')
    .trimEnd()
    .split('\n');
  expect(matchPatterns(screen, lines)).toMatchObject(matches);
  expect(screen.tell(lines, '> two')).toMatchObject({ prompt: 'two', ...story });
});

test("Qwen Code's prompt hook after a batch of tools starts no turn", () => {
  const { store, launch, hook, wait } = startPipeline();
  const { pane, pid } = launch(['qwen']);
  const fire = (hook_event_name, fields) =>
    hook('qwen', { hook_event_name, session_id: 's', ...fields }, pid);
  fire('UserPromptSubmit', { prompt: 'Fix @a.ts <file>', submitted_prompt: 'Fix the login bug' });
  wait(61_000);
  fire('UserPromptSubmit', { prompt: '' });
  wait(1000);
  expect(viewOf(store.get(pane.id))).toMatchObject({
    state: 'working',
    goal: 'Fix the login bug',
    stepMinutes: 1,
  });
});

test.each([
  [[' * Error: handling was missing, and I added it.'], 'reply'],
  [[' * Error: fetch failed'], 'error'],
  [[' * Error: Your key is not valid.'], 'error'],
  [[' * fix(auth)'], 'reply'],
  [[' * get_user() now returns null'], 'reply'],
  [[' * run_commands(ls)'], undefined],
  [[' * run_commands(echo $(date) and', '   more)', '   ⎿ today'], undefined],
])("Cline's last entry %j is a %s", (rows, kind) => {
  const { ending = {} } = findAgent('cline').screen.tell([' ❯ two', '', ...rows, ''], '> two');
  expect(Object.keys(ending)[0]).toBe(kind);
});

test("a row of a code comment does not start Cline's reply", () => {
  const rows = [' ❯ two', ' * Fixed it.', '   /**', '    * Error: Thrown when empty', '    */'];
  expect(findAgent('cline').screen.tell(rows, '> two').ending.reply).toMatch(/^Fixed it/);
});

test.each([
  [['qwen', 'fix the bug'], true],
  [['qwen', '-y', '-m', 'max', 'fix the bug'], true],
  [['node', '--expose-gc', '/a b/qwen-code/cli.js', '-p', 'fix it'], true],
  [['node', '--expose-gc', '/a b/qwen-code/cli.js', '--continue'], false],
  [['qwen', 'fix the bug', '-i'], false],
  [['qwen', '--prompt-interactive=fix the bug'], false],
  [['qwen', '--resume', 'abc'], false],
  [['qwen', '--system-prompt', 'be very brief'], false],
  [['qwen', '--allowed-tools', 'edit', 'grep'], false],
  [['qwen', 'serve'], false],
])('whether %j runs once is %s, also when its arguments came apart', (args, expected) => {
  expect([runsOnce(args, false), runsOnce(args.join(' ').split(' '), true)]).toEqual([expected, expected]);
});

test("the hooks of Copilot CLI's subagent make no report, and so no refresh", () => {
  const subagent = { sessionId: 'b', agentId: 'b', parentAgentId: 'a' };
  for (const fields of [{ prompt: 'Look around' }, { stopReason: 'end_turn' }])
    expect(findAgent('copilot').readHook({ ...subagent, ...fields })).toBeUndefined();
});

const kimiPrompt = (text, origin = { kind: 'user' }) => ({
  type: 'turn.prompt',
  origin,
  input: [{ type: 'text', text }],
});
const kimiUndo = (count) => [
  { type: 'context.undo', count },
  { type: 'context.undone', turns: count },
];

test("Kimi Code's undo counts what the user typed, and passes over what is undone already", () => {
  const records = [
    ...['a', 'b', 'c'].map((text) => kimiPrompt(text)),
    ...kimiUndo(1),
    kimiPrompt('a task has ended', { kind: 'task' }),
    kimiPrompt('a skill', { kind: 'skill_activation', trigger: 'user-slash' }),
    ...kimiUndo(2),
    kimiPrompt('d'),
  ];
  const lines = records.reverse().map((record) => Buffer.from(JSON.stringify(record)));
  const entries = [...findAgent('kimi').transcript.entries(lines)];
  expect(entries.map(({ text, undone }) => (undone ? `(${text})` : text)).join(' ')).toBe('d (c) (b) a');
});

test.each([
  [{ reason: 'completed', continuation: 'none' }, ['turnEnded']],
  [{ reason: 'completed', continuation: 'turn' }, []],
  [{ reason: 'failed', error: { message: 'No' } }, ['turnFailed']],
  [{ reason: 'cancelled' }, ['interrupted']],
])("Kimi Code's turn.ended with %j", (fields, types) => {
  const line = JSON.stringify({ type: 'turn.ended', time: Date.now(), ...fields });
  const events = findAgent('kimi').transcript.follow()(line);
  expect(events.map(({ type }) => type)).toEqual(types);
});
