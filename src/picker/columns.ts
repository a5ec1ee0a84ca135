// Chooses the list's columns and their widths, from all agents, so that neither scrolling nor a search moves them.
import { glyphOf } from '../render/glyphs.ts';
import type { Settings } from '../settings/table.ts';
import type { Entry, FieldName } from './entries.ts';
import { styled, widthOf } from './spans.ts';

export interface Column {
  name: FieldName;
  width: number;
}

export interface Columns {
  width: number;
  /** The width of the selection's mark and the glyph, which every row leaves free. */
  indent: number;
  /** The columns above the goal, and those below it where one row cannot hold them all. */
  above: Column[];
  below: Column[];
  goalWidth: number;
}

export const GAP = 2;

/** A wider list shows at least what one of this width does. */
export const NARROW_WIDTH = 80;

const WHO: FieldName[] = ['state', 'age', 'agent', 'place', 'label'];
const CODE: FieldName[] = ['repository', 'branch', 'pr', 'changes', 'unpushed'];
const USE: FieldName[] = ['context', 'cost'];
const NAMES: FieldName[] = ['agent', 'place', 'label', 'repository', 'branch'];
const LEAST_NAME_WIDTH = 6;

export function chooseColumns(entries: Entry[], width: number, settings: Settings): Columns {
  const badges = [...new Set(entries.map(({ view }) => view.badge))];
  const glyphWidth = Math.max(1, ...badges.map((badge) => widthOf(styled(glyphOf(badge, settings)))));
  const indent = glyphWidth + 3;
  const widest = (name: FieldName) => Math.max(0, ...entries.map(({ fields }) => widthOf(fields[name])));
  const columnsOf = (names: FieldName[]) =>
    // An age has its full width at once, or the columns after it would move at the tenth second.
    names.map((name) => ({ name, width: name === 'age' ? 3 : widest(name) })).filter(({ width }) => width);
  const [who, code, use] = [columnsOf(WHO), columnsOf(CODE), columnsOf(USE)];
  const inTwoRows = (room: number) => ({ above: shrink([...who, ...use], room), below: shrink(code, room) });

  const narrow = inTwoRows(Math.min(width, NARROW_WIDTH) - indent);
  const least = [...narrow.above, ...narrow.below];
  const room = width - indent;
  const rows =
    totalWidth(least) <= room
      ? { above: shrink([...who, ...code, ...use], room, least), below: [] }
      : inTwoRows(room);
  return { width, indent, ...rows, goalWidth: Math.min(widest('goal'), room >> 1) };
}

function totalWidth(columns: Column[]): number {
  return columns.reduce((sum, { width }) => sum + width + GAP, -GAP);
}

/** Takes from the widest name until the row fits. Numbers are never cut. */
function shrink(columns: Column[], room: number, least: Column[] = []): Column[] {
  const row = columns.map((column) => ({ ...column }));
  const canGive = ({ name, width }: Column) =>
    NAMES.includes(name) && width > (least.find((column) => column.name === name)?.width ?? LEAST_NAME_WIDTH);
  while (totalWidth(row) > room) {
    const [widest] = row.filter(canGive).sort((a, b) => b.width - a.width);
    if (!widest) break;
    widest.width--;
  }
  return row;
}
