import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sandbox } from '../support/world.js';

test('the demo shows every feature, answers keys, and leaves nothing behind', async () => {
  const box = sandbox();
  box.write(`${box.dir}/tmp/.keep`, '');
  const screen = box.terminal(`TMPDIR=${box.dir}/tmp sh -c 'paneline demo; echo ended $?; cat'`, 130);
  const poll = (read) => expect.poll(read, { timeout: 30_000 });
  await poll(screen.bar).toMatch(
    /2:web 🔐 +3:docs ✅[\s\S]*Move billing webhooks to the retry queue\.[\s\S]*#482 ✓ │ 41% ctx ┃ 🔐 2:web: Bash npm run migrate │ 🔐1 /,
  );
  screen.keys('a');
  await poll(screen.bar).toContain('Add saved carts');
  screen.keys('Enter');
  await poll(() => screen.badge('web')).toBe('🔄');
  // The picker keeps the selection that it opens with, and the bar shows the same question before it has opened.
  await poll(screen.bar).toContain('❓');
  screen.keys('A');
  await poll(screen.screen).toContain('> ❓');
  await poll(screen.screen).toContain('Rebuild the index now or tonight?');
  screen.keys('Enter');
  await poll(screen.bar).toContain('Speed up catalogue search');
  // The picker takes the keys until its popup has closed.
  await poll(screen.screen).not.toContain('┌');
  screen.keys('q');
  await poll(screen.screen).toContain('ended 0');
  expect([readdirSync(box.home), readdirSync(`${box.dir}/tmp`)]).toEqual([[], ['.keep']]);
});
