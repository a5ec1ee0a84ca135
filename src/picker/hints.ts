import { blank, joined, type Line, styled, widthOf } from './spans.ts';
import { FAINT, type Signs } from './theme.ts';

const hint = (key: string, effect: string): Line => [...styled(key), ...styled(` ${effect}`, FAINT)];

/** The keys. Those that nobody could guess take further rows if they must, and the others show where they fit. */
export function drawHints(width: number, stays: boolean, signs: Signs): Line[] {
  const arrows = signs.up === '↑' ? '↑↓' : 'Up/Down';
  const needed = [
    hint('Ctrl-O', 'answer'),
    hint('Ctrl-T', 'history'),
    hint('Ctrl-R', 'read/unread'),
    stays ? hint('Ctrl-C', 'close') : hint('Esc', 'close'),
  ];
  const optional = [hint(arrows, 'move'), hint(`Shift-${arrows}`, 'scroll preview'), hint('Ctrl-U', 'clear')];
  const rows: Line[] = [];
  let row = styled('Enter go');
  for (const next of [...needed, ...optional]) {
    const longer = joined([row, next], blank(2));
    if (widthOf(longer) <= width) row = longer;
    else if (needed.includes(next)) {
      rows.push(row);
      row = next;
    }
  }
  return [...rows, row];
}
