// What the scenario with the real clients does not reach.
import { readFileSync } from 'node:fs';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { findAgent } from '../../src/hooks/agents.ts';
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
