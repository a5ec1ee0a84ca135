import { expect, onTestFailed, onTestFinished, vi } from 'vitest';
import { Sandbox, until } from './sandbox.js';
import { ScriptedAgent } from './scripted-agent.js';

/** A sandbox that ends with the test. */
export function sandbox(options) {
  const box = new Sandbox(options);
  let report = '';
  onTestFinished(async ({ task }) => {
    if (task.result?.state === 'fail') report = await describe(box).catch(String);
    await box.close();
  });
  onTestFailed(() => console.log(report));
  return box;
}

/** Gives this process the sandbox's environment until the test ends, for tests that call the code directly. */
export function enter(box) {
  for (const name of new Set([...Object.keys(process.env), ...Object.keys(box.env)]))
    vi.stubEnv(name, box.env[name]);
  onTestFinished(() => vi.unstubAllEnvs());
  return box;
}

async function describe(box) {
  if (!box.exists(box.socket)) return '';
  const panes = box.tmux('list-panes', '-a', '-F', '#{pane_id}').split('\n').slice(0, 5);
  const screens = panes.map((pane) => `--- ${pane}\n${box.capture(pane).replace(/\n+/g, '\n')}`);
  const logs = [box.read(`${box.live}/faults.jsonl`), box.read('.local/state/paneline/usage.json')];
  return [box.screen?.rows(4).join('\n'), (await box.paneline('log')).stdout, ...logs, ...screens].join('\n');
}

/** A user who has run setup and is attached to tmux. `prepare` runs before setup. */
export async function world({ tmuxConf = '', settings, width, height, prepare, ...options } = {}) {
  const box = sandbox(options);
  box.write('.tmux.conf', `set -g mouse on\nset -g escape-time 0\n${tmuxConf}\n`);
  if (settings) box.configure(settings);
  await prepare?.(box);
  box.startTmux();
  const setup = await box.paneline('setup', '--yes');
  expect(setup.stderr).toBe('');
  box.screen = await box.attach({ width, height });
  // tmux tells of a visit by background jobs, which an agent's next hook could overtake.
  box.tmuxHooksRan = () => until(() => !box.tmux('show-messages', '-J').includes('forward tmux'));
  box.agent = (name, how) => box.tmuxHooksRan().then(() => ScriptedAgent.start(box, name, how));
  box.shows = (name, glyph) => expect.poll(() => box.screen.badge(name)).toBe(glyph);
  box.barHas = (text) =>
    expect.poll(box.screen.bar)[typeof text === 'string' ? 'toContain' : 'toMatch'](text);
  box.barLacks = (text) => expect.poll(box.screen.bar).not.toContain(text);
  box.statusOf = async (pane) => (await box.status()).find((view) => view.pane === pane);
  return box;
}
