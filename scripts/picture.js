// Draws the README's pictures from what the real demo puts on a terminal: npm run picture
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import stringWidth from 'string-width';
import { ROOT, Sandbox, until } from '../test/support/sandbox.js';
import { toSvg } from './svg.js';

const [COLUMNS, ROWS] = [132, 34];
/** For each row of the bar, the names of its parts, and the text with which each starts. */
const LABELS = [
  {
    'a badge on each tab': '🔄',
    'the goal of the pane in view': 'Move billing',
    'what it does now': 'Fixing',
  },
  {
    branch: 'retry-queue',
    PR: '#482',
    context: '41%',
    'who needs you, and why': '🔐',
    'all agents': /🔐\d/,
  },
];

function labelsFor(row, labels, arrow) {
  return Object.entries(labels).reduce((line, [label, start]) => {
    const column = stringWidth(row.slice(0, row.search(start)));
    return `${line.padEnd(column)}${arrow} ${label}`;
  }, '');
}

const box = new Sandbox();
try {
  const screen = box.terminal(`TMPDIR=${box.dir} paneline demo`, COLUMNS, ROWS);
  const capture = (...range) => screen.tmux('capture-pane', '-p', '-e', '-N', ...range);
  const save = (name, text) => writeFileSync(join(ROOT, `docs/${name}.svg`), toSvg(text, COLUMNS));
  await until(() => /api 🔄[\s\S]*Fixing[\s\S]*#482.*🔐 2:web.*❓1/.test(screen.bar()));
  const [above, below] = screen.rows().map((row, index) => labelsFor(row, LABELS[index], '↓↑'[index]));
  save('bar', `${above}\n${capture('-S', `${ROWS - 2}`)}\x1b[0m\n${below}`);
  screen.keys('A');
  await until(() => screen.screen().includes('Press Enter to answer'));
  save('picker', capture());
} finally {
  await box.close();
}
