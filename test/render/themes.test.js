import { expect, test } from 'vitest';
import { world } from '../support/world.js';

const OUR_ROW = expect.stringMatching(/^The task +┃ 🔄1$/);
// Each acts as a well-known theme does.
const THEMES = {
  'a pill built piece by piece': ['window-status-format', 'window-status-current-format'].flatMap(
    (option) => [
      `set -g ${option} '#[fg=blue](#[reverse]#I:'`,
      `set -agF ${option} '#{l:#W}'`,
      `set -ag ${option} '#[noreverse])'`,
    ],
  ),
  'window options set last': [
    `set -g status-left 'L '`,
    `setw -g window-status-format '(#I:#W)'`,
    `setw -g window-status-current-format '(#I:#W)'`,
  ],
  'a name inside conditions': [
    `set -g window-status-format '#{?window_bell_flag,#[fg=red](#I:#W),#[fg=#aabbcc](#I:#{window_name})}'`,
    `set -g window-status-current-format '(#I:#{=20:window_name}#(test "$HOME"))'`,
  ],
};

test.each(Object.entries(THEMES))('the badge sits inside %s, in any load order, once', async (_, lines) => {
  const w = await world({ settings: '[summary]\nbackend = "none"' });
  const agent = await w.agent('api');
  await agent.prompt('The task');
  await w.shows('api', '🔄');
  const theme = w.write('theme.conf', lines.join('\n'));
  for (const files of [[theme], ['.tmux.conf', '.tmux.conf'], ['.tmux.conf', theme], [theme, '.tmux.conf']]) {
    for (const file of files) w.tmux('source-file', w.path(file));
    await expect.poll(() => w.screen.rows()[0]).toContain('(1:api 🔄)');
  }
  w.tmux('select-window', '-t', 'api');
  await expect.poll(() => w.screen.rows(3)).toEqual(['', expect.stringContaining('(1:api 🔄)'), OUR_ROW]);
  await w.paneline('uninstall', '--yes');
  await expect.poll(() => w.screen.rows()).toEqual(['', expect.stringContaining('(1:api)')]);
});

test('a row that another plugin claims stays its own', async () => {
  const w = await world({ settings: '[summary]\nbackend = "none"' });
  await (await w.agent('api')).prompt('The task');
  w.tmux(
    'select-window',
    '-t',
    'api',
    ';',
    'set',
    '-g',
    'status',
    '2',
    ';',
    'set',
    '-g',
    'status-format[1]',
    'their row',
  );
  await expect
    .poll(() => w.screen.rows(3))
    .toEqual([expect.stringContaining('1:api 🔄'), 'their row', OUR_ROW]);
});

test('no lasting process is named tmux, which would stop tmux-continuum from saving', async () => {
  const w = await world();
  const { stdout } = await w.run('ps', ['-A', '-o', 'ppid=', '-o', 'args=']);
  const parents = [...w.services(), ...w.processes(/sh\/serve/)];
  expect(parents.length).toBeGreaterThan(1);
  expect(
    stdout
      .split('\n')
      .filter((line) => parents.includes(Number.parseInt(line, 10)) && /^\s*\d+ tmux/.test(line)),
  ).toEqual([]);
});
