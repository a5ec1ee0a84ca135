import { type Line, splitAt, styled, widthOf } from './spans.ts';
import { FAINT, MATCH } from './theme.ts';

const COLUMNS_BEFORE_MATCH = 6;

export function cutEnd(line: Line, width: number, ellipsis: string): Line {
  return widthOf(line) <= width ? line : [...splitAt(line, width - 1)[0], ...styled(ellipsis, FAINT)];
}

/** Shortens a field to `width`, and keeps in view what the search has matched. */
export function cut(line: Line, width: number, ellipsis: string, at: 'end' | 'middle' = 'end'): Line {
  const whole = widthOf(line);
  if (whole <= width) return line;
  if (width < 1) return [];
  const mark = styled(ellipsis, FAINT);
  const keepStart = (part: Line) => cutEnd(part, width, ellipsis);
  const [matchStart, matchEnd] = matchedColumns(line);
  if (matchEnd >= width) {
    const lead = Math.max(0, Math.min(COLUMNS_BEFORE_MATCH, width - 2 - (matchEnd - matchStart)));
    const skipped = Math.min(matchStart - lead, whole - width + 1);
    return keepStart(skipped > 0 ? [...mark, ...splitAt(line, skipped)[1]] : line);
  }
  if (at === 'end' || matchEnd > 0) return keepStart(line);
  const [, end] = splitAt(line, whole - ((width - 1) >> 1));
  return keepStart([...splitAt(line, width - 1 - widthOf(end))[0], ...mark, ...end]);
}

function matchedColumns(line: Line): [number, number] {
  const isMatch = line.map(({ style }) => style === MATCH);
  const columnOf = (index: number) => widthOf(line.slice(0, Math.max(0, index)));
  return [columnOf(isMatch.indexOf(true)), columnOf(isMatch.lastIndexOf(true) + 1)];
}
