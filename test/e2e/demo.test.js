import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sandbox } from '../support/world.js';

// A failed check shows only at the first poll of GitHub, 25 seconds after the turn.
const poll = (read) => expect.poll(read, { timeout: 60_000 });

function startDemo() {
  const box = sandbox();
  box.write(`${box.dir}/tmp/.keep`, '');
  for (const agent of ['claude', 'codex', 'gemini']) box.script(agent, `touch ${box.home}/${agent}-ran`);
  const screen = box.terminal(`TMPDIR=${box.dir}/tmp sh -c 'paneline demo; echo ended $?; cat'`, 140, 34);
  return { box, screen };
}

async function quit({ box, screen }) {
  // The picker takes the keys until its popup has closed.
  await poll(screen.screen).not.toContain('┌');
  screen.keys('q');
  await poll(screen.screen).toContain('ended 0');
  expect([readdirSync(box.home), readdirSync(`${box.dir}/tmp`)]).toEqual([[], ['.keep']]);
}

test('left alone, the demo shows three kinds of agent, a shared window, a limit and a failed check', async () => {
  const { box, screen } = startDemo();
  await poll(screen.screen).toContain('Tab 2 has two badges');
  await poll(screen.bar).toMatch(/2:web 🔐✅ +3:docs ✅ .*Move billing webhooks to the retry queue\./);
  await poll(screen.bar).toMatch(
    /#482 ✓ │ 41% ctx ┃ 🔐 2:web: Bash npm run migrate │ 5h 85% resets \d\d:\d\d │ 🔐1 ❓1 /,
  );
  await poll(screen.bar).toMatch(/3:docs ❌[\s\S]*🔐1 ❓1 ❌2 ✅/);
  screen.keys('A');
  await poll(screen.screen).toMatch(/🔐 permission .* codex +work:2 web .* \+120 .* 72% ctx/);
  await poll(screen.screen).toMatch(/✅ done .* claude +work:2 web .*\n.*Review the cart API/);
  await poll(screen.screen).toMatch(
    /❌ error .* gemini +work:3 docs .*#479 ✗.* 18% ctx.*\n.*link check failed/,
  );
  await poll(screen.screen).toMatch(/❌ error .* codex +ops:2 deps .*\n.*The model is at capacity/);
  screen.keys('Escape');
  await quit({ box, screen });
});

test('the dialogs of the demo are answered from the picker and in their panes', async () => {
  const { box, screen } = startDemo();
  // The picker keeps the selection that it opens with.
  await poll(screen.bar).toContain('🔐1 ❓1');
  screen.keys('A');
  await poll(screen.screen).toMatch(/> 🔐[\s\S]*Run npm run migrate\?/);
  screen.keys('C-o');
  await poll(screen.screen).toContain('TYPING INTO work:2 web');
  screen.keys('Enter');
  await poll(screen.screen).toContain('● Migrating…');
  await poll(screen.bar).not.toContain('🔐');
  screen.keys('C-o');
  await poll(screen.screen).toContain('Search:');
  screen.keys('Escape');
  await poll(screen.screen).not.toContain('┌');
  screen.keys('a');
  await poll(screen.bar).toMatch(/1:search ❓.*Speed up catalogue search/);
  screen.keys('Enter');
  await poll(() => screen.badge('search')).toBe('⏳');
  await quit({ box, screen });
});
