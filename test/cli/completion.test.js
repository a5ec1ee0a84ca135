import { expect, test } from 'vitest';
import { sandbox } from '../support/world.js';

// How each shell is started with no config, and the lines that docs/install.md gives for it.
const SHELLS = {
  bash: ['bash --norc', 'eval "$(paneline completion bash)"'],
  zsh: ['zsh -f', 'autoload -U compinit && compinit -u; eval "$(paneline completion zsh)"'],
  'zsh, from fpath': [
    'zsh -f',
    'paneline completion zsh >_paneline; fpath+=~; autoload -U compinit; compinit -u',
  ],
  fish: ['fish --no-config', 'paneline completion fish | source'],
};

const CASES = [
  ['doc', 'doctor'],
  ['--vers', '--version'],
  ['help unin', 'help uninstall'],
  ['setup --yes --dr', 'setup --yes --dry-run'],
  ['setup --agents cod', 'setup --agents codex'],
  ['setup --agents=cod', 'setup --agents=codex'],
  ['setup --alerts bell,des', 'setup --alerts bell,desktop'],
  ['doctor --live --agent gem', 'doctor --live --agent gemini'],
  ['mark --pane %1 un', 'mark --pane %1 unread'],
  ['signal wor', 'signal working'],
  ['signal done wor', 'signal done wor'],
  ['summarize --dry-run tra', 'summarize --dry-run transcript.jsonl'],
  ['status tra', 'status tra'],
  ['servi', 'servi'],
];

test.each(Object.keys(SHELLS))('%s completes commands, flags and fixed words', async (name) => {
  const [shell, load] = SHELLS[name];
  const box = sandbox();
  box.write('transcript.jsonl', '');
  const terminal = box.terminal(`PATH='${box.env.PATH}:${process.env.PATH}' ${shell}`);
  terminal.keys(`${load}; touch loaded`, 'Enter');
  await expect.poll(() => box.exists('loaded')).toBe(true);
  // From here on, the command only says what it was given.
  box.script('paneline', 'echo "$*" >>"$HOME/lines"');
  for (const [index, [typed, completed]] of CASES.entries()) {
    terminal.keys('-l', `paneline ${typed}\t\r`);
    await expect.poll(() => box.read('lines').split('\n')[index]).toBe(completed);
  }
});
