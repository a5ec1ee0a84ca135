// Draws one agent's rows of the list.
import { glyphOf } from '../render/glyphs.ts';
import type { Settings } from '../settings/table.ts';
import { type Column, type Columns, GAP, NARROW_WIDTH, totalWidth } from './columns.ts';
import { cut, cutEnd } from './cut.ts';
import type { Entry, FieldName, Fields } from './entries.ts';
import { blank, joined, type Line, padEnd, padStart, spread, styled, widthOf, withStyle } from './spans.ts';
import { INVERSE, PLAIN, STATE_STYLES, signsOf } from './theme.ts';

const RIGHT_ALIGNED: FieldName[] = ['age', 'context', 'cost'];

export function drawEntry(entry: Entry, isSelected: boolean, columns: Columns, settings: Settings): Line[] {
  const { badge } = entry.view;
  const { gutter, ellipsis } = signsOf(settings);
  const state = withStyle(entry.fields.state, isSelected ? INVERSE : PLAIN);
  const firstLead = [...styled(isSelected ? '> ' : '  '), ...styled(glyphOf(badge, settings))];
  const lead = styled(isSelected ? gutter : '', STATE_STYLES[badge]);
  return drawFields({ ...entry.fields, state }, columns, ellipsis).map((row, index) =>
    cutEnd([...padEnd(index ? lead : firstLead, columns.indent), ...row], columns.width, ellipsis),
  );
}

/** The notes go at the end of a row that has room for them, or else on a row of their own. */
function drawFields(fields: Fields, columns: Columns, ellipsis: string): Line[] {
  const { goal, news, notes } = fields;
  const room = columns.width - columns.indent;
  const above = drawColumns(fields, columns.above, ellipsis);
  const below = drawColumns(fields, columns.below, ellipsis);
  const beside = drawColumns(fields, columns.beside, ellipsis);
  const wordsRoom = room - totalWidth(columns.beside) - GAP;
  const roomFor = (end: Line, width: number) => (end.length > 0 ? width - widthOf(end) - GAP : width);
  const words = (end: Line) => {
    const text = drawWords(fields, columns.goalWidth, roomFor(end, wordsRoom), ellipsis);
    const row = end.length > 0 ? spread(text, end, wordsRoom) : text;
    return beside.length > 0 ? [...padEnd(row, wordsRoom + GAP), ...beside] : row;
  };
  const leastWords = Math.min(widthOf(goal) + GAP + widthOf(news), NARROW_WIDTH - columns.indent);
  const rows = (...rest: Line[]) => [above, ...rest.filter((row) => row.length > 0)];

  if (below.length > 0 && widthOf(below) <= roomFor(notes, room))
    return rows(words([]), spread(below, notes, room));
  if (leastWords <= roomFor(notes, wordsRoom)) return rows(words(notes), below);
  return rows(words([]), below, notes);
}

/** An agent without a label of its own gives that column to its place. */
function columnsOf({ label }: Fields, columns: Column[]): Column[] {
  const unused = label.length === 0 && columns.find(({ name }) => name === 'label');
  if (!unused) return columns;
  return columns
    .filter((column) => column !== unused)
    .map(({ name, width }) => ({ name, width: name === 'place' ? width + GAP + unused.width : width }));
}

function drawColumns(fields: Fields, shared: Column[], ellipsis: string): Line {
  const columns = columnsOf(fields, shared);
  const used = columns.slice(0, columns.findLastIndex(({ name }) => fields[name].length > 0) + 1);
  const cells = used.map(({ name, width }, index) => {
    // Names that begin alike differ at their ends.
    const text = cut(fields[name], width, ellipsis, name === 'label' ? 'end' : 'middle');
    if (RIGHT_ALIGNED.includes(name)) return padStart(text, width);
    return index === used.length - 1 ? text : padEnd(text, width);
  });
  return joined(cells, blank(GAP));
}

/** The news starts in one column for all agents, unless that would cut either part. */
function drawWords({ goal, news }: Fields, goalColumn: number, room: number, ellipsis: string): Line {
  if (goal.length === 0 || news.length === 0) return cut([...goal, ...news], room, ellipsis);
  const leftByNews = room - GAP - widthOf(news);
  const wanted = Math.max(widthOf(goal), goalColumn);
  const least = Math.min(widthOf(goal), (room - GAP) >> 1);
  const width = Math.max(least, Math.min(wanted, leftByNews));
  return [...padEnd(cut(goal, width, ellipsis), width + GAP), ...cut(news, room - width - GAP, ellipsis)];
}
