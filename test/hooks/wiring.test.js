// An adapter can be wired in ways that no shipped agent needs, without a change to setup.
import { expect, onTestFinished, test } from 'vitest';
import { AGENTS } from '../../src/hooks/agents.ts';
import { droppedFile } from '../../src/hooks/wiring/dropped-file.ts';
import { asShellWord } from '../../src/hooks/wiring/entry.ts';
import { listItem } from '../../src/hooks/wiring/list-item.ts';
import { agentTargets } from '../../src/setup/agent-config.ts';
import { applySetup, applyUninstall } from '../../src/setup/apply.ts';
import { planSetup, planUninstall } from '../../src/setup/plan.ts';
import { readRecord } from '../../src/setup/record.ts';
import { enter, sandbox } from '../support/world.js';

const ORIGINAL = '{\n  "theme": "dark"\n}\n';

function start() {
  const box = enter(sandbox());
  const agent = {
    name: 'made-up',
    configDir: () => box.path('.made-up'),
    wiring: [
      droppedFile('extensions/paneline.js', ({ path }) => `import '${path}/dist/made-up-plugin.js';\n`),
      {
        file: 'config.json',
        entries: [listItem(['on', 'stop'], (app) => ({ run: `${asShellWord(app)}/sh/forward made-up` }))],
      },
    ],
  };
  AGENTS.push(agent);
  onTestFinished(() => AGENTS.pop());
  box.write('.made-up/config.json', ORIGINAL);
  return { box, plan: () => planSetup(agentTargets(agent)) };
}

test('a dropped file and an entry of any shape go in once, and come out beside later edits', () => {
  const { box, plan } = start();
  applySetup(plan());
  expect(box.read('.made-up/extensions/paneline.js')).toContain('paneline/app/dist/made-up-plugin.js');
  expect(JSON.parse(box.read('.made-up/config.json')).on.stop).toEqual([
    { run: expect.stringContaining('"$HOME"') },
  ]);
  expect(plan()).toEqual([]);

  box.write('.made-up/config.json', box.read('.made-up/config.json').replace('dark', 'light'));
  applyUninstall(planUninstall(readRecord()));
  expect(box.read('.made-up/config.json')).toBe(ORIGINAL.replace('dark', 'light'));
  expect(box.exists('.made-up/extensions')).toBe(false);
});

test("a file of the user's is never replaced by a dropped one", () => {
  const { box, plan } = start();
  box.write('.made-up/extensions/paneline.js', 'mine');
  expect(plan).toThrow("a file that is not paneline's has this name");
});
