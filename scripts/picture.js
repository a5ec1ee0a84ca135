// Draws docs/demo.svg from what the real demo puts on a terminal: npm run picture
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, Sandbox, until } from '../test/support/sandbox.js';
import { toSvg } from './svg.js';

const [COLUMNS, ROWS] = [124, 26];

const box = new Sandbox();
try {
  const screen = box.terminal(`TMPDIR=${box.dir} paneline demo`, COLUMNS, ROWS);
  await until(() => /api 🔄.*docs ✅[\s\S]*still fail.*\+2 │.*#482/.test(screen.bar()));
  screen.keys('A');
  await until(() => screen.screen().includes('Press Enter to answer'));
  writeFileSync(join(ROOT, 'docs/demo.svg'), toSvg(screen.tmux('capture-pane', '-p', '-e', '-N'), COLUMNS));
} finally {
  await box.close();
}
