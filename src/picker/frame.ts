import measure from 'fast-string-truncated-width';
import { glyphOf } from '../render/glyphs.ts';
import type { Settings } from '../settings/table.ts';
import { formatAge } from '../text/display.ts';
import { paint, printable } from '../text/paint.ts';
import type { Entry } from './entries.ts';

export interface Scene {
  entries: Entry[];
  total: number;
  selected: number;
  query: string;
  preview: string[];
  columns: number;
  rows: number;
  now: number;
}

const ROWS_PER_ENTRY = 2;
const LEAST_PLACE = 12;

/** The picker's screen, one string a row: the query, the list, and the selected pane's last lines. */
export function drawFrame(scene: Scene, settings: Settings): string[] {
  const { entries, selected, columns, rows } = scene;
  const capacity = Math.max(1, Math.min(scene.total, Math.floor((rows * 0.6) / ROWS_PER_ENTRY)));
  const first = Math.max(0, Math.min(selected - (capacity >> 1), entries.length - capacity));
  const list = entries
    .slice(first, first + capacity)
    .flatMap((entry, index) => drawEntry(entry, first + index === selected, scene, settings));
  if (entries.length === 0) list.push(scene.total === 0 ? '  No agents.' : '  No agent matches.');
  const padding = Array<string>(Math.max(0, capacity * ROWS_PER_ENTRY - list.length)).fill('');
  const top = [
    spread(`> ${scene.query}`, `${entries.length}/${scene.total}  Enter go  Esc close`, columns),
    ...list,
    ...padding,
    paint('dim', '─'.repeat(columns)),
  ];
  const previewRows = rows - top.length;
  const preview = previewRows > 0 ? scene.preview.slice(-previewRows).map((line) => cut(line, columns)) : [];
  return [...top, ...preview].slice(0, rows);
}

function drawEntry(entry: Entry, isSelected: boolean, { columns, now }: Scene, settings: Settings): string[] {
  const { view } = entry;
  const glyph = glyphOf(view.badge, settings);
  const age = formatAge(now - Date.parse(view.since));
  const state = `${isSelected ? '>' : ' '} ${glyph}${' '.repeat(Math.max(0, 2 - stringWidth(glyph)))} ${view.badge.padEnd(10)} ${age.padStart(3)} ${view.agent.padEnd(8)} `;
  const [branch = '', ...rest] = entry.facts;
  const fixed = rest.filter(Boolean).join('  ');
  const branchRoom = columns - stringWidth(state) - LEAST_PLACE - stringWidth(fixed) - 3;
  const head = spread(
    state + entry.place,
    [cut(branch, branchRoom), fixed].filter(Boolean).join('  '),
    columns,
  );
  const words = [entry.request, entry.summary].filter(Boolean).join(' · ');
  const below = spread(`     ${words}`, entry.shared ? 'shared checkout' : '', columns);
  return isSelected ? [paint('inverse', head), paint('bold', below)] : [head, paint('dim', below)];
}

/** The right part is kept whole where it can be. */
function spread(left: string, right: string, columns: number): string {
  const end = cut(right, columns >> 1);
  const start = cut(left, columns - stringWidth(end) - 1);
  return start + ' '.repeat(Math.max(0, columns - stringWidth(start) - stringWidth(end))) + end;
}

function cut(text: string, columns: number): string {
  const { index, ellipsed } = measure(printable(text), { limit: Math.max(0, columns), ellipsis: '…' });
  return printable(text).slice(0, index) + (ellipsed ? '…' : '');
}

function stringWidth(text: string): number {
  return measure(text).width;
}
