import { chmodSync, lstatSync, statSync, symlinkSync } from 'node:fs';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { AGENTS } from '../../src/hooks/agents.ts';
import { agentTargets } from '../../src/setup/agent-config.ts';
import { SEED } from '../support/arbitraries.js';
import { sandbox } from '../support/world.js';
import { pretty, SETTINGS, THEIRS, tree } from './home.js';

test.each([
  ['a usual file', pretty(THEIRS)],
  ['tabs and CRLF', pretty(THEIRS, '\t').replaceAll('\n', '\r\n')],
  ['a byte-order mark', `\ufeff${pretty(THEIRS)}`],
  ['one line', JSON.stringify(THEIRS)],
  ['an empty object', '{ }'],
  ['nothing', ''],
])(
  'setup adds to %s, changes nothing the second time, and uninstall gives the same bytes back',
  async (_, text) => {
    const box = sandbox();
    box.write(SETTINGS, text);
    box.write('.tmux.conf', Buffer.from('# caf\xe9\r\nset -g mouse on \\', 'latin1'));
    const before = await tree(box);
    expect(await box.paneline('setup', '--yes')).toMatchObject({ exitCode: 0 });
    const wired = parse(box.read(SETTINGS).replace('\ufeff', ''));
    expect(wired.hooks.Stop.at(-1).hooks).toMatchObject([{ type: 'command' }, { async: true, timeout: 30 }]);
    if (text.includes('\r')) expect(box.read(SETTINGS)).not.toMatch(/[^\r]\n|\n /);

    const after = await tree(box);
    expect((await box.paneline('setup', '--yes')).stdout).toContain('Nothing to change');
    expect(await tree(box)).toBe(after);
    await box.paneline('uninstall', '--yes');
    expect(await tree(box)).toBe(before);
  },
);

test("uninstall keeps the user's later edits, and deletes only files that setup made", async () => {
  const box = sandbox();
  box.write(SETTINGS, pretty(THEIRS));
  box.write('.codex/config.toml', '# mine\nnotify = ["say"]\n');
  await box.paneline('setup', '--yes');
  const edited = JSON.parse(box.read(SETTINGS));
  const mine = { type: 'command', command: 'mine' };
  edited.hooks.SessionEnd[0].hooks.push(mine);
  box.write(SETTINGS, pretty({ ...edited, model: 'sonnet' }));
  box.write('.tmux.conf', `${box.read('.tmux.conf')}set -g mouse on\n`);
  await box.paneline('uninstall', '--yes');
  expect(box.read(SETTINGS)).toBe(
    pretty({ ...THEIRS, model: 'sonnet', hooks: { ...THEIRS.hooks, SessionEnd: [{ hooks: [mine] }] } }),
  );
  expect(box.read('.tmux.conf')).toBe('set -g mouse on\n');
  expect(box.exists('.codex/hooks.json')).toBe(false);
  expect(box.read('.codex/config.toml')).toBe('# mine\nnotify = ["say"]\n');
});

test("a statusLine wrapped around ours, an indented tmux line and a user's file beside the links are respected", async () => {
  const box = sandbox();
  await box.paneline('setup', '--yes');
  const settings = JSON.parse(box.read(SETTINGS));
  const statusLine = { type: 'command', command: `tee >(${settings.statusLine.command}) | mine`, padding: 1 };
  box.write(SETTINGS, { ...settings, statusLine });
  box.write('.tmux.conf', `%if 1\n  ${box.read('.tmux.conf')}%endif\n`);
  box.write('.local/share/paneline/clone/file', 'mine');
  expect((await box.paneline('setup', '--yes')).stdout).toContain('Nothing to change');
  await box.paneline('uninstall', '--yes');
  expect(JSON.parse(box.read(SETTINGS))).toEqual({ statusLine });
  expect([box.read('.tmux.conf'), box.read('.local/share/paneline/clone/file')]).toEqual([
    '%if 1\n%endif\n',
    'mine',
  ]);
});

test('a link stays a link, even a dangling one, and a mode stays', async () => {
  const box = sandbox();
  chmodSync(box.write('dotfiles/claude.json', '{}'), 0o640);
  box.write('.claude/other', '');
  symlinkSync('../dotfiles/claude.json', box.path(SETTINGS));
  symlinkSync('dotfiles/tmux.conf', box.path('.tmux.conf'));
  await box.paneline('setup', '--yes');
  for (const name of [SETTINGS, '.tmux.conf']) expect(lstatSync(box.path(name)).isSymbolicLink()).toBe(true);
  expect(statSync(box.path(SETTINGS)).mode & 0o777).toBe(0o640);
  expect(box.read('dotfiles/claude.json') + box.read('dotfiles/tmux.conf')).toMatch(
    /"hooks"[\s\S]*run-shell/,
  );
});

test.each([
  ['{\n  "a": 1,\n  oops\n}', 'line 3: not valid JSON'],
  ['{\n  "a": 1,\n}', 'line 3: not valid JSON'],
  ['{\n// why\n}', 'line 2: a comment, which this agent does not accept'],
  ['[]', 'line 1: expected a JSON object'],
  ['{\n"hooks": []}', 'line 2: "hooks" should be an object'],
  ['{"hooks": {},\n"hooks": {}}', 'line 1: "hooks" appears twice'],
  [Buffer.from('\ufeff{}', 'utf16le'), 'not UTF-8'],
  [' '.repeat(3e6), 'larger than'],
])('a file that cannot be edited is refused, and nothing changes (%#)', async (text, reason) => {
  const box = sandbox();
  const path = box.write(SETTINGS, text);
  const before = await tree(box);
  expect(await box.paneline('setup', '--yes')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining(`${path}: ${reason}`),
  });
  expect(await tree(box)).toBe(before);
});

test('for a read-only file, setup prints the lines to add', async () => {
  const box = sandbox();
  chmodSync(box.write('.tmux.conf', 'set -g mouse on\n'), 0o444);
  expect((await box.paneline('setup', '--yes')).stdout).toMatch(
    /~\/.tmux.conf is read-only.*\nAt line 1:\n set -g mouse on\n\+run-shell/,
  );
  expect(box.read('.tmux.conf')).toBe('set -g mouse on\n');
});

test('setup asks first, and a dry run or a no changes nothing', async () => {
  const box = sandbox();
  expect((await box.paneline('setup', '--dry-run')).stdout).toContain('+run-shell');
  expect(await box.run('paneline', ['setup'], { input: 'n\n' })).toMatchObject({ exitCode: 1 });
  expect(await tree(box)).toBe('');
  await box.run('paneline', ['setup'], { input: 'y\n' });
  expect(box.read('.tmux.conf')).toContain('# paneline');
});

test("CLAUDE_CONFIG_DIR and tmux's XDG path are honoured, and uninstall remembers them", async () => {
  const box = sandbox();
  box.write('xdg/tmux/tmux.conf', '');
  const env = { CLAUDE_CONFIG_DIR: box.path('work'), XDG_CONFIG_HOME: box.path('xdg') };
  await box.run('paneline', ['setup', '--yes'], { env });
  expect(box.read('work/settings.json') + box.read('xdg/tmux/tmux.conf')).toMatch(/"hooks"[\s\S]*run-shell/);
  expect(box.exists('.claude') || box.exists('.tmux.conf')).toBe(false);
  await box.paneline('uninstall', '--yes');
  expect([box.exists('work'), box.read('xdg/tmux/tmux.conf')]).toEqual([false, '']);
});

test('under Oh my tmux! only the local file changes, above its shell part', async () => {
  const box = sandbox();
  box.write('.tmux.conf', 'source "$TMUX_CONF_LOCAL"\nrun "sh -s _apply_configuration"\n');
  box.write('.tmux.conf.local', 'set -g mouse on\n# EOF\n# "$@"\n');
  await box.paneline('setup', '--yes');
  expect(box.read('.tmux.conf')).not.toContain('paneline');
  expect(box.read('.tmux.conf.local')).toMatch(/# paneline\n# EOF\n/);
});

test('taking the entries out of any valid config, without the saved bytes, gives its content back', () => {
  const handler = fc.record({ type: fc.constant('command'), command: fc.string() });
  const groups = fc.array(fc.record({ hooks: fc.array(handler, { maxLength: 2 }) }), { maxLength: 2 });
  const config = fc.record(
    {
      other: fc.jsonValue({ maxDepth: 2, stringUnit: 'grapheme' }),
      hooks: fc.record({ Stop: groups, Custom: groups }, { requiredKeys: [] }),
      statusLine: fc.record({ type: fc.constant('command'), command: fc.string({ minLength: 1 }) }),
      plugin: fc.array(fc.string(), { maxLength: 2 }),
    },
    { requiredKeys: [] },
  );
  const roundTrips = (agent, value, indent, comment) => {
    const plain = JSON.stringify(value, null, indent);
    const text = agent.wiring[0].allows ? plain.replaceAll('\n', `${comment}\n`) : plain;
    const [target] = agentTargets(agent);
    const wired = target.wire(text);
    expect(wired).toContain('paneline');
    expect(target.wire(wired)).toBe(wired);
    expect(target.unwire(wired, text).replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
  };
  const layout = [fc.constantFrom('', '  ', '\t'), fc.constantFrom('', '\r', ' // a, b]', ' /* c */')];
  const withJson = AGENTS.filter(({ wiring }) => wiring[0]?.entries);
  fc.assert(fc.property(fc.constantFrom(...withJson), config, ...layout, roundTrips), {
    seed: SEED,
    numRuns: 300,
  });
});

test.each(['// mine\n{\n  "theme": "dark" // why\n  /* more */\n}', '// nothing yet'])(
  "Gemini's comments stay: %j",
  async (text) => {
    const box = sandbox();
    box.write('.gemini/settings.json', text);
    await box.paneline('setup', '--yes');
    expect(parse(box.read('.gemini/settings.json')).hooks).toHaveProperty('AfterAgent');
    await box.paneline('uninstall', '--yes');
    expect(box.read('.gemini/settings.json')).toBe(text);
  },
);

test("OpenCode's trailing commas stay", () => {
  const [target] = agentTargets(AGENTS.find(({ name }) => name === 'opencode'));
  const text = '{\n  "plugin": [\n    "theirs", // why\n  ],\n}\n';
  expect(target.wire(text)).toMatch(/why\n {4}".*opencode-plugin.js",\n {2}\]/);
  expect(target.unwire(target.wire(text), text)).toBe(text);
});
