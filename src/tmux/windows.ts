import type { Command } from './client.ts';

const TOGGLE = ['set-option', '-gw', 'automatic-rename'];

/** tmux works out a window's name only after output, or when this option is set. Toggled twice, it stays as it was. */
export const RENAME_WINDOWS: Command[] = [TOGGLE, TOGGLE];
