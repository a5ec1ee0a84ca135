// Lays out the whole screen: the search, the list, the preview and the keys. It does no I/O.
import type { Settings } from '../settings/table.ts';
import type { Columns } from './columns.ts';
import { cut } from './cut.ts';
import type { Entry } from './entries.ts';
import { drawHints } from './hints.ts';
import { drawEntry } from './rows.ts';
import { joined, type Line, padEnd, splitAt, spread, styled, widthOf } from './spans.ts';
import type { Picture, Point, Size } from './terminal.ts';
import { FAINT, type Signs, signsOf, WAITING } from './theme.ts';

export interface Scene {
  all: Entry[];
  matches: Entry[];
  columns: Columns;
  /** Indexes into `matches`: the selected agent, and the one that was at the top of the last frame. */
  selected: number;
  top: number;
  query: { before: string; after: string };
  notice?: string;
  stays: boolean;
  preview?: { title: Line; draw: (size: Size) => Line[] };
}

export interface Frame extends Picture {
  top: number;
  /** The agent on each row of the screen. */
  paneOnRow: (string | undefined)[];
  /** Where the preview's title starts. */
  previewAt?: Point;
}

const WIDE_LIST = 120;
const LEAST_SIDE_PREVIEW = 58;
const LIST_SHARE = 0.6;
const LEAST_ROWS_WITH_PREVIEW = 8;

/** The preview goes beside the list only when that leaves the list as wide as on a screen of 120 columns. */
export function listWidth({ width }: Size): number {
  return width < WIDE_LIST + LEAST_SIDE_PREVIEW ? width : Math.max(WIDE_LIST, width >> 1);
}

export function drawFrame(scene: Scene, size: Size, settings: Settings): Frame {
  const signs = signsOf(settings);
  const hints = drawHints(size.width, scene.stays, signs).slice(0, Math.max(1, size.height >> 2));
  const height = Math.max(1, size.height - 1 - hints.length);
  const { width } = scene.columns;
  const isBeside = width < size.width;
  const listHeight = isBeside ? height : heightAbovePreview(scene, height, settings);
  const list = drawList(scene, listHeight, settings);
  const search = drawSearch(scene, list.top, list.count, signs);
  const left = [search.line, ...filled(list.rows, listHeight)];
  const frame = { top: list.top, paneOnRow: [undefined, ...list.panes], cursor: { x: search.cursor, y: 0 } };

  if (isBeside) {
    const right = drawPreview(scene, { width: size.width - width - 3, height: height + 1 }, signs);
    const divider = styled(` ${signs.separator} `, FAINT);
    const lines = left.map((line, row) => [...padEnd(line, width), ...divider, ...(right[row] ?? [])]);
    return { ...frame, lines: [...lines, ...hints], previewAt: { x: width + 3, y: 0 } };
  }
  if (listHeight === height) return { ...frame, lines: [...left, ...hints] };
  const below = drawPreview(scene, { width, height: height - listHeight }, signs);
  return { ...frame, lines: [...left, ...below, ...hints], previewAt: { x: 0, y: left.length } };
}

function filled(lines: Line[], height: number): Line[] {
  return Array.from({ length: height }, (_, row) => lines[row] ?? []);
}

// From all agents, so that the preview stays where it is during a search.
function heightAbovePreview({ all, columns }: Scene, height: number, settings: Settings): number {
  if (height < LEAST_ROWS_WITH_PREVIEW) return height;
  const most = Math.round(height * LIST_SHARE);
  let rows = 0;
  for (const entry of all) {
    rows += drawEntry(entry, false, columns, settings).length;
    if (rows >= most) return most;
  }
  return Math.max(1, rows);
}

function drawList(scene: Scene, height: number, settings: Settings) {
  const { matches, selected, columns } = scene;
  const drawn: Line[][] = [];
  const rowsOf = (index: number) => {
    const entry = matches[index];
    drawn[index] ??= entry ? drawEntry(entry, index === selected, columns, settings) : [];
    return drawn[index];
  };
  const highestTopFor = (last: number) => {
    let [top, used] = [last, rowsOf(last).length];
    for (; top > 0; top--) {
      used += rowsOf(top - 1).length;
      if (used > height) break;
    }
    return Math.max(0, top);
  };
  // It scrolls no further than it must, and leaves no gap at the end.
  const top = Math.max(
    highestTopFor(selected),
    Math.min(scene.top, selected, highestTopFor(matches.length - 1)),
  );
  const list = { top, count: 0, rows: [] as Line[], panes: [] as string[] };
  for (const { view } of matches.slice(top)) {
    const rows = rowsOf(top + list.count).slice(0, height - list.rows.length);
    if (rows.length === 0) break;
    list.rows.push(...rows);
    list.panes.push(...rows.map(() => view.pane));
    list.count++;
  }
  if (matches.length === 0) list.rows = [styled(scene.all.length ? '  No agent matches.' : '  No agents.')];
  return list;
}

function drawSearch(scene: Scene, top: number, shown: number, { up, down, ellipsis }: Signs) {
  const { query, notice, matches, all, columns } = scene;
  const below = matches.length - top - shown;
  const hidden = [top > 0 && `${top} more ${up}`, below > 0 && `${below} more ${down}`].filter(Boolean);
  const count = styled(`${matches.length}/${all.length}`, FAINT);
  const status = notice ? styled(notice, WAITING) : styled(hidden.join('  '), FAINT);
  const prompt = styled('Search: ', FAINT);
  const room = columns.width - widthOf(prompt) - widthOf(count) - 2;
  const typed = styled(query.before);
  // A long query loses its start, so that the cursor stays in view.
  const before = [...prompt, ...splitAt(typed, widthOf(typed) - room)[1]];
  const left = cut([...before, ...styled(query.after)], widthOf(prompt) + room + 1, ellipsis);
  const statusRoom = columns.width - widthOf(left) - widthOf(count) - 4;
  const right = joined([cut(status, statusRoom, ellipsis), count], styled('  '));
  return { line: spread(left, right, columns.width), cursor: widthOf(before) };
}

function drawPreview({ preview }: Scene, { width, height }: Size, { rule, ellipsis }: Signs): Line[] {
  const title = preview ? [...styled(`${rule} `, FAINT), ...preview.title, ...styled(' ')] : [];
  const heading = [...title, ...styled(rule.repeat(Math.max(0, width - widthOf(title))), FAINT)];
  const body = height > 1 ? preview?.draw({ width, height: height - 1 }) : undefined;
  return filled([cut(heading, width, ellipsis), ...(body ?? [])], height);
}
