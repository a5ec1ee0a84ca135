// Types into one pane, exactly what was typed at the picker.
import { type Command, sequence, tmux } from '../tmux/client.ts';
import type { Input } from './input.ts';

// By name, so that tmux encodes them for the pane's own cursor mode. All other keys go as their bytes.
const ARROWS: Record<string, string> = { up: 'Up', down: 'Down', left: 'Left', right: 'Right' };
// tmux refuses a long command line.
const KEYS_PER_CALL = 50;
const PASTE_PART = /[^\0]{1,2000}/gu;
const BUFFER = `paneline-${process.pid}`;
const SYNCHRONIZE = 'synchronize-panes';

/** Throws when the pane has closed. */
export function sendInputs(pane: string, inputs: Input[]): void {
  let keys: Command[] = [];
  const flush = () => {
    if (keys.length > 0) tmux(leaveMode(pane), ...forPaneAlone(pane, keys));
    keys = [];
  };
  for (const input of inputs) {
    if (input.type === 'key') keys.push(['send-keys', '-t', pane, ...wordsOf(input.name, input.sequence)]);
    if (input.type === 'paste' || keys.length >= KEYS_PER_CALL) flush();
    if (input.type === 'paste') paste(pane, input.text);
  }
  flush();
}

function wordsOf(name: string, sequence: string): string[] {
  const arrow = ARROWS[name];
  return arrow ? [arrow] : ['-H', ...[...Buffer.from(sequence)].map((byte) => byte.toString(16))];
}

// Copy mode would take the keys for itself, while the preview shows the program under it.
const leaveMode = (pane: string): Command => ['copy-mode', '-q', '-t', pane];

// Where panes are synchronized, tmux would pass the keys to the pane's neighbours too.
function forPaneAlone(pane: string, commands: Command[]): Command[] {
  const [isSynchronized, ownValue] = tmux(
    ['display-message', '-p', '-t', pane, '#{pane_synchronized}'],
    ['show-options', '-pqv', '-t', pane, SYNCHRONIZE],
  ).split('\n');
  if (isSynchronized !== '1') return commands;
  const set = ['set-option', '-p', '-t', pane];
  const restore = ownValue ? [...set, SYNCHRONIZE, ownValue] : [...set, '-u', SYNCHRONIZE];
  return [[...set, SYNCHRONIZE, 'off'], ...commands, restore];
}

// tmux marks it as a paste if the pane's program has asked for that.
function paste(pane: string, text: string): void {
  const parts = text.match(PASTE_PART);
  if (!parts) return;
  tmux(leaveMode(pane));
  try {
    for (const part of parts) tmux(['set-buffer', '-a', '-b', BUFFER, '--', part]);
    // A paste into a dead pane crashes the server of tmux 3.3.
    const pasteBuffer = sequence([['paste-buffer', '-p', '-r', '-b', BUFFER, '-t', pane]]);
    tmux(['if-shell', '-F', '-t', pane, '#{pane_dead}', '', pasteBuffer]);
  } finally {
    // Otherwise this text would lead the next paste, which may be to another pane.
    tmux(['delete-buffer', '-b', BUFFER]);
  }
}
