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
  /** The columns on the row above the goal, at the end of the goal's row, and on the row below it. */
  above: Column[];
  beside: Column[];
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
const AGE_WIDTH = 3;

export function chooseColumns(entries: Entry[], width: number, settings: Settings): Columns {
  const badges = [...new Set(entries.map(({ view }) => view.badge))];
  const glyphWidth = Math.max(1, ...badges.map((badge) => widthOf(styled(glyphOf(badge, settings)))));
  const indent = glyphWidth + 3;
  const [who = [], code = [], use = []] = [WHO, CODE, USE].map((names) =>
    names.map((name) => ({ name, width: wholeWidth(entries, name) })).filter(({ width }) => width),
  );
  const room = width - indent;
  const goals = entries.map(({ fields }) => widthOf(fields.goal)).sort((a, b) => a - b);
  // One very long goal must not push every agent's news to the right.
  const lined = goals.findLast((goal, index) => index <= goals.length * 0.75 || goal <= room * 0.4);
  const goalWidth = Math.min(lined ?? 0, room >> 1);
  return { width, indent, goalWidth, ...arrange({ who, code, use }, room, NARROW_WIDTH - indent) };
}

/** Two rows for each agent where that cuts nothing shorter than a narrow list does, and otherwise three. */
function arrange(
  { who, code, use }: Record<'who' | 'code' | 'use', Column[]>,
  room: number,
  narrowRoom: number,
): Pick<Columns, 'above' | 'beside' | 'below'> {
  const inThreeRows = (width: number) => ({
    above: shrink([...who, ...use], width),
    beside: [],
    below: shrink(code, width),
  });
  const narrow = inThreeRows(Math.min(room, narrowRoom));
  const least = [...narrow.above, ...narrow.below];
  const [all, withoutUse] = [
    shrink([...who, ...code, ...use], room, least),
    shrink([...who, ...code], room, least),
  ];
  const canUseGoalRow = room - totalWidth(use) - GAP >= narrowRoom && totalWidth(withoutUse) <= room;
  const isWhole = totalWidth([...who, ...code, ...use]) <= room;
  if (canUseGoalRow && !isWhole) return { above: withoutUse, beside: use, below: [] };
  return totalWidth(all) <= room ? { above: all, beside: [], below: [] } : inThreeRows(room);
}

function wholeWidth(entries: Entry[], name: FieldName): number {
  // Otherwise the columns after it would move at the tenth second.
  if (name === 'age') return AGE_WIDTH;
  // A place runs on into the label's column where that is empty.
  const labelWidth = name === 'place' ? wholeWidth(entries, 'label') : 0;
  const widths = entries.map(({ fields }) =>
    labelWidth && fields.label.length === 0
      ? widthOf(fields[name]) - labelWidth - GAP
      : widthOf(fields[name]),
  );
  return Math.max(0, ...widths);
}

export function totalWidth(columns: Column[]): number {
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
