import { expect, test } from 'vitest';
import { sandbox } from '../support/world.js';

test.each([
  ['stats', 'status'],
  ['nxet', 'next'],
  ['DOCTOR', 'doctor'],
  ['install', 'setup'],
  ['--verison', '--version'],
  ['help pikc', 'pick'],
  ['status --jsno', '--json'],
  ['status -json', '--json'],
  ['status json', '--json'],
  ['setup --dry', '--dry-run'],
  ['setup --agents claude,codx', 'codex'],
  ['setup --alerts=bel', 'bell'],
  ['doctor --live --agent cluade', 'claude'],
  ['signal wroking', 'working'],
  ['completion zhs', 'zsh'],
  ['unread', 'mark unread'],
  ['resume all', '--all'],
  ['xyzzy', undefined],
  ['servic', undefined],
  ['constructor', undefined],
  ['status --constructor', undefined],
])('paneline %s suggests %s', async (line, guess) => {
  const { exitCode, stderr } = await sandbox().paneline(...line.split(' '));
  expect([exitCode, stderr.match(/did you mean (.*)\?/)?.[1]]).toEqual([2, guess]);
});

test.each([
  ['[bar]\nlayuot = "split"', 'bar.layout'],
  ['[githb]\nenabled = false', 'github.enabled'],
  ['[alert]\nvai = []', 'alerts.via'],
  ['[bar]\ndaily-calls = 5', 'summary.daily_calls'],
  ['[bar]\nlayout = "apend"', '"append"'],
  ['[bar]\nborders = "true"', 'true'],
  ['[bar]\nrows = "2"', '2'],
  ['[alerts]\nvia = ["bell", "destkop"]', '["bell","desktop"]'],
  ['[alerts]\nvia = "bel"', '["bell"]'],
  ['[summary]\r\nbackend = none\r\n', 'backend = "none"'],
  ['[summary]\nenabled = False # for now', 'enabled = false'],
  ['[summaries]\nenabled = false', 'summary.enabled'],
  ['[alerts]\nenabled = false', undefined],
  ['[alerts]\nfoo = 1', undefined],
  ['[bar]\nlayout = "wide"', undefined],
])('the setting %j suggests %s', async (toml, guess) => {
  const box = sandbox();
  box.configure(toml);
  const { exitCode, stderr } = await box.paneline('status');
  expect([exitCode, stderr.match(/did you mean (.*)\?/)?.[1]]).toEqual([1, guess]);
});
