// An agent is found by its process, and its screen is read even when it has hooks.
import { describe, expect, test } from 'vitest';
import { screensAreSampled } from '../support/scenes.js';
import { world } from '../support/world.js';

const DIALOG = ' Send the logs?\r\n ❯ Yes\r\n   No\r\n enter to confirm · esc to cancel\r\n';
const CLEAR = '\x1b[2J\x1b[H';
const PROGRAM = `process.stdout.write(${JSON.stringify(DIALOG)}); setInterval(() => {}, 1e6);`;

describe.each([true, false])('with /proc: %s', (hasProc) => {
  test.each([
    ['by itself', 'node ~/codex'],
    ['from its package', 'node ~/node_modules/@google/gemini-cli/dist/index.js'],
    ['deep in wrappers', `sh -c "sh -c 'sh ~/wrap.sh; true'; true"`],
  ])('an agent that runs %s is found in a window with a fixed name', async (_, command) => {
    const w = await world({ hasProc });
    for (const path of ['codex', 'node_modules/@google/gemini-cli/dist/index.js']) w.write(path, PROGRAM);
    w.write('wrap.sh', `sh -c "env node ~/codex; true"; true`);
    w.type(w.window('job'), `clear; ${command}`);
    await w.barHas('🔐 1:job: Send the logs?');
  });
});

test('a dialog that no hook reports blocks a turn, and a quoted one does not', async () => {
  const w = await world();
  const agent = await w.agent('api');
  await agent.prompt();
  agent.print(`${CLEAR}${DIALOG}${'─'.repeat(40)}\r\n❯ \r\n${'─'.repeat(40)}\r\n`);
  await screensAreSampled(w);
  expect(w.screen.badge('api')).toBe('🔄');
  agent.print(CLEAR + DIALOG);
  await w.barHas('🔐 1:api: Send the logs?');
  agent.print(CLEAR);
  await w.shows('api', '🔄');
});

test('sampling screens does not keep the server from ending with its last session', async () => {
  const w = await world({ hasProc: false });
  await (await w.agent('api')).prompt();
  await screensAreSampled(w);
  w.tmux('kill-session', '-t', 'main');
  await expect.poll(() => w.processes(/paneline/)).toEqual([]);
});
