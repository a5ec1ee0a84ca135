// Styled text as data, so that it is measured and cut before any escape sequence is added.
import measure from 'fast-string-truncated-width';
import { printable } from '../text/paint.ts';

/** SGR parameters, one for each attribute or colour. */
export type Style = readonly string[];

export interface Span {
  text: string;
  style: Style;
}

export type Line = Span[];

// ASCII, the picker's own signs and the lines of boxes, whose width is their length.
const NARROW = /^[ -~·•…↑↓✓✗\u2500-\u259f]*$/;

// Vowel signs, as in Hindi. The library gives them no width, and tmux a column each.
const SPACING_MARK = /\p{Mc}/gu;

/** The style of the gaps between fields, which tells them from the spaces of a text. */
export const PADDING: Style = [];

/** The one way in for outside text, which loses its control characters here. */
export function styled(text: string | null | undefined, style: Style = []): Line {
  return text ? [{ text: printable(text), style }] : [];
}

export const blank = (width: number): Line => styled(' '.repeat(Math.max(0, width)), PADDING);

export const textOf = (line: Line): string => line.map(({ text }) => text).join('');

export function widthOf(line: Line): number {
  return line.reduce((sum, { text }) => sum + textWidth(text), 0);
}

function textWidth(text: string): number {
  return NARROW.test(text) ? text.length : measure(text).width + (text.match(SPACING_MARK)?.length ?? 0);
}

/** Leaves out the parts that are empty. */
export function joined(parts: Line[], separator: Line = blank(1)): Line {
  return parts
    .filter((part) => part.length > 0)
    .flatMap((part, index) => (index ? [...separator, ...part] : part));
}

export const padEnd = (line: Line, width: number): Line => [...line, ...blank(width - widthOf(line))];

export const padStart = (line: Line, width: number): Line => [...blank(width - widthOf(line)), ...line];

export function spread(left: Line, right: Line, width: number): Line {
  return [...padEnd(left, width - widthOf(right)), ...right];
}

export function withStyle(line: Line, added: Style): Line {
  return line.map(({ text, style }) => ({ text, style: [...style, ...added] }));
}

/** As much as fits in `width` columns, and the rest. */
export function splitAt(line: Line, width: number): [Line, Line] {
  let room = Math.max(0, width);
  for (const [index, span] of line.entries()) {
    const needed = widthOf([span]);
    if (needed > room) {
      const end = fittingLength(span.text, room);
      const part = (text: string) => styled(text, span.style);
      return [
        [...line.slice(0, index), ...part(span.text.slice(0, end))],
        [...part(span.text.slice(end)), ...line.slice(index + 1)],
      ];
    }
    room -= needed;
  }
  return [line, []];
}

function fittingLength(text: string, width: number): number {
  if (NARROW.test(text)) return width;
  let { index } = measure(text, { limit: width });
  // The library can stop inside a surrogate pair.
  const fits = (start: string) => start.isWellFormed() && textWidth(start) <= width;
  while (!fits(text.slice(0, index))) index--;
  return index;
}

/** Rows of at most `width` columns. With `atSpaces`, a row ends between words where it can. */
export function wrap(line: Line, width: number, atSpaces = false): Line[] {
  const [head, rest] = splitAt(line, width);
  if (rest.length === 0 || head.length === 0) return [head];
  const words = atSpaces ? textOf(head).replace(/\S+$/, '') : '';
  const [row, next] = words ? splitAt(line, widthOf(styled(words))) : [head, rest];
  return row.length > 0 ? [row, ...wrap(next, width, atSpaces)] : [head, ...wrap(rest, width, atSpaces)];
}
