// What each colour means. None is a background, and each can be read on both a light and a dark terminal.
import { marksOf } from '../render/glyphs.ts';
import type { Settings } from '../settings/table.ts';
import type { State } from '../state/states.ts';
import type { Style } from './spans.ts';

export const PLAIN: Style = [];
export const BRIGHT: Style = ['1'];
export const FAINT: Style = ['2'];
export const INVERSE: Style = ['7'];
export const BAD: Style = ['31'];
export const GOOD: Style = ['32'];
// The terminal's own yellow is lost on white, and its blue on black.
export const WAITING: Style = ['38;5;166'];
export const BUSY: Style = ['38;5;32'];
/** Underlined, so that it shows without colour too. */
export const MATCH: Style = ['1', '4', '35'];

export const STATE_STYLES: Record<State, Style> = {
  permission: WAITING,
  question: WAITING,
  plan: WAITING,
  error: BAD,
  done: GOOD,
  working: BUSY,
  background: BUSY,
  loop: BUSY,
  idle: FAINT,
};

const SIGNS = { rule: '─', gutter: '▌', up: '↑', down: '↓', dot: '·' };
const ASCII_SIGNS: typeof SIGNS = { rule: '-', gutter: '|', up: '^', down: 'v', dot: '-' };

export function signsOf(settings: Settings) {
  return { ...marksOf(settings), ...(settings['glyphs.set'] === 'ascii' ? ASCII_SIGNS : SIGNS) };
}

export type Signs = ReturnType<typeof signsOf>;
