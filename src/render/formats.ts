import type { Settings } from '../settings/table.ts';
import { bind, both, type Format, fill, isSet, less, minus, variable, when, width } from '../tmux/format.ts';
import type { OptionValues } from '../tmux/options.ts';
import { fragment, own, ownValue, SERVICE_RUNS } from '../tmux/options.ts';
import { withAttention } from './attention.ts';
import { PANE_GLYPH, TAB_BADGE } from './badge.ts';
import { drawable } from './escape.ts';
import { marksOf } from './glyphs.ts';
import { firstRow, secondRow } from './rows.ts';

const CLIENT_WIDTH = variable('client_width');

export const STATUS_RIGHT = '#{T;=/#{status-right-length}:status-right}';

// With fewer free columns beside the tabs, the whole summary goes to row 2.
const LEAST_ROOM = 30;

/** One row of the bar, given the summary's room on row 1 and the width of row 2. */
export function rowFormat(
  line: 1 | 2,
  room: Format | number,
  columns: Format | number = CLIENT_WIDTH,
): Format {
  return fill(own(`row${line}`), { ROOM: room, WIDTH: columns });
}

/** Every format that paneline keeps in global options. */
export function formatValues(settings: Settings, clickable: boolean): OptionValues {
  const live = (format: Format) => when(SERVICE_RUNS, format);
  const segments = (['label', 'goal', 'summary', 'branch', 'pr', 'context'] as const).map((name) => [
    fragment(name),
    live(drawable(ownValue(name))),
  ]);
  const attention = withAttention(clickable, ({ exists, full, request }) =>
    when(exists, full(when(isSet(request), `: #{=/40/${marksOf(settings).ellipsis}:${request}}`))),
  );
  return {
    ...Object.fromEntries(segments),
    [fragment('badge')]: live(TAB_BADGE),
    [fragment('glyph')]: live(PANE_GLYPH),
    [fragment('attention')]: live(drawable(attention)),
    [own('row1')]: firstRow(),
    [own('row2')]: secondRow({ ...marksOf(settings), clickable }),
    [own('room')]: roomBesideTabs(),
  };
}

/** For `split`: row 1 of the summary, or else what tmux would have drawn there. */
export function splitLeft(statusLeft: Format): Format {
  return bind('FREE', `#{E:${own('room')}}`, (room) =>
    when(both(both(SERVICE_RUNS, room), isSet(ownValue('summary'))), rowFormat(1, room), statusLeft),
  );
}

export const SPLIT_SECOND_ROW = rowFormat(2, `#{E:${own('room')}}`);

function roomBesideTabs(): Format {
  const tab = (option: string) => `#{T:${option}}#{window-status-separator}`;
  const tabs = `#{W:${tab('window-status-format')},${tab('window-status-current-format')}}`;
  return bind('COLUMNS', minus(CLIENT_WIDTH, width(tabs), width(STATUS_RIGHT), 1), (room) =>
    when(less(room, LEAST_ROOM), 0, room),
  );
}
