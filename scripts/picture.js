// Draws the README's pictures from what the real demo puts on a terminal: npm run picture
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import stringWidth from 'string-width';
import { ROOT, Sandbox, until } from '../test/support/sandbox.js';
import { toSvg } from './svg.js';

const [COLUMNS, ROWS] = [132, 34];
/** For each row of the bar, the names of its parts, and the text at which each arrow points. */
const LABELS = [
  {
    'a badge': '🔄',
    'two agents': '🔐',
    'failed check': '❌',
    "this pane's goal": 'webhooks',
    'what it does now': 'Fixing',
  },
  {
    branch: 'retry-queue',
    PR: '#482',
    context: '41%',
    'who needs you, and why': '🔐',
    'usage limit': '5h',
    'all agents': /🔐\d/,
  },
];

function labelsFor(row, labels, arrow) {
  return Object.entries(labels).reduce((line, [label, start]) => {
    const index = row.search(start);
    if (index < 0) throw new Error(`the bar has no ${label}: ${row}`);
    const column = stringWidth(row.slice(0, index));
    return `${line.padEnd(column)}${arrow} ${label}`;
  }, '');
}

const box = new Sandbox();
try {
  const screen = box.terminal(`TMPDIR=${box.dir} paneline demo`, COLUMNS, ROWS);
  const capture = (...range) => screen.tmux('capture-pane', '-p', '-e', '-N', ...range);
  const save = (name, text) => writeFileSync(join(ROOT, `docs/${name}.svg`), toSvg(text, COLUMNS));
  // In two steps, since the check fails later than one wait lasts.
  await until(() => screen.bar().includes('❌'));
  await until(() => screen.badge('docs') === '❌' && screen.bar().includes('Fixing'));
  const [above, below] = screen.rows().map((row, index) => labelsFor(row, LABELS[index], '↓↑'[index]));
  save('bar', `${above}\n${capture('-S', `${ROWS - 2}`)}\x1b[0m\n${below}`);
  screen.keys('A');
  // What git knows, and the preview, come after the first frame.
  await until(() => /\+120[\s\S]*\+34[\s\S]*Press Enter to answer/.test(screen.screen()));
  const [top, bottom] = ['┌', '└'].map((corner) =>
    screen.rows(ROWS).findIndex((row) => row.includes(corner)),
  );
  save('picker', capture('-S', `${top}`, '-E', `${bottom}`));
} finally {
  await box.close();
}
