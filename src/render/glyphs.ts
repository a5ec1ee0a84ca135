import type { Settings } from '../settings/table.ts';
import { STATES, type State } from '../state/states.ts';

// In the order of STATES. None needs a variation selector or a joiner, whose width terminals disagree on.
const BADGES = {
  emoji: ['🔐', '❓', '📝', '❌', '✅', '🔄', '⏳', '🌀', ''],
  single: ['▲', '?', '≡', '✗', '✓', '●', '◌', '↻', ''],
  ascii: ['!', '?', '=', 'x', '+', '>', '&', '@', ''],
};

const MARKS = { separator: '│', edge: '┃', ellipsis: '…', passing: '✓', failing: '✗', pending: '•' };
const ASCII_MARKS: typeof MARKS = {
  separator: '|',
  edge: '||',
  ellipsis: '~',
  passing: 'ok',
  failing: 'x',
  pending: '..',
};

export function glyphOf(state: State, settings: Settings): string {
  return settings[`glyphs.${state}`] ?? BADGES[settings['glyphs.set']][STATES.indexOf(state)] ?? '';
}

export function marksOf(settings: Settings): typeof MARKS {
  return settings['glyphs.set'] === 'ascii' ? ASCII_MARKS : MARKS;
}
