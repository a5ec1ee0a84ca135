export const SETTINGS = '.claude/settings.json';
export const TUI = '.config/opencode/tui.json';
export const RECORD = '.local/share/paneline/setup.json';

export const THEIRS = {
  model: 'opus',
  hooks: { Stop: [{ hooks: [{ type: 'command', command: 'say done' }] }] },
  statusLine: { type: 'command', command: `echo "it's $(cat)"`, padding: 2 },
};

export const pretty = (value, indent = 2) => `${JSON.stringify(value, null, indent)}\n`;

/** Every file in the home with its checksum, and every link. */
export const tree = async (box) =>
  (await box.run('sh', ['-c', 'find . -type f -exec cksum {} + -o -type l -print | sort'])).stdout;

/** Makes setup's plugin entry spell out the home folder, in the file and in the record. */
export function spellOutHome(box) {
  for (const name of [TUI, RECORD]) box.write(name, box.read(name).replaceAll('../..', box.home));
}
