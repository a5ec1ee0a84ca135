import type { Settings } from '../settings/table.ts';
import {
  both,
  expand,
  type Format,
  fill,
  hole,
  isSet,
  less,
  minus,
  times,
  variable,
  when,
  width,
} from '../tmux/format.ts';
import type { OptionValues } from '../tmux/options.ts';
import { fragment, own, ownValue, SERVICE_RUNS } from '../tmux/options.ts';
import { ATTENTION, clickable, MORE_WAITING, withAttention } from './attention.ts';
import { sessionBadge, treeFormat } from './badge.ts';
import { drawable, styledBy } from './escape.ts';
import { marksOf } from './glyphs.ts';
import { firstRow, LIMIT, secondRow } from './rows.ts';
import { Stages } from './stages.ts';

const CLIENT_WIDTH = variable('client_width');
const STATUS_ENDS = ['left', 'right'].map((end) => `#{T;=/#{status-${end}-length}:status-${end}}`).join('');

// With fewer free columns beside the tabs, the whole summary goes to row 2.
const LEAST_ROOM = 30;
// A separator and its spaces before the summary, and a space after it.
const MARGINS = 4;
const NARROWEST_TAB = 4;

/** One row of the bar, given the summary's room on row 1 and the width of row 2. */
export function rowFormat(
  line: 1 | 2,
  room: Format | number,
  columns: Format | number = CLIENT_WIDTH,
): Format {
  return fill(own(`row${line}`), line === 1 ? { ROOM: room } : { ROOM: room, WIDTH: columns });
}

/** Every format that paneline keeps in global options. */
export function formatValues(settings: Settings, isClickable: boolean): OptionValues {
  const [stages, marks] = [new Stages(), marksOf(settings)];
  const request = when(isSet(ATTENTION.request), `: #{=/40/${marks.ellipsis}:${ATTENTION.request}}`);
  const waiting = clickable(`${ATTENTION.who}${request}${ATTENTION.age}${MORE_WAITING}`, isClickable);
  const plain = ['glyph', 'label', 'goal', 'summary', 'pr', 'context', 'counts'] as const;
  const texts = {
    ...Object.fromEntries(plain.map((name) => [fragment(name), ownValue(name)])),
    [fragment('branch')]: when(
      isSet(ownValue('branch')),
      styledBy(ownValue('branch_style'), ownValue('branch')),
    ),
    [fragment('limit')]: LIMIT,
    [fragment('attention')]: withAttention(
      stages,
      when(ATTENTION.exists, styledBy(ownValue('attention_style'), waiting)),
    ),
  };
  const room = hole('FREE');
  const beside = when(less(0, room), ` ${marks.separator} ${rowFormat(1, room)}`);
  const formats = {
    ...Object.fromEntries(
      Object.entries(texts).map(([name, text]) => [name, when(SERVICE_RUNS, drawable(text))]),
    ),
    [fragment('badge')]: when(SERVICE_RUNS, ownValue('badge')),
    [fragment('session_badge')]: when(SERVICE_RUNS, sessionBadge(settings)),
    [own('tree')]: treeFormat(),
    [own('row1')]: firstRow(stages),
    [own('row2')]: secondRow(stages, { ...marks, clickable: isClickable }),
    [own('room')]: roomBesideTabs(stages),
    [own('split_head')]: stages.bind({ FREE: expand(own('room')) }, beside),
  };
  return { ...stages.options, ...formats };
}

function roomBesideTabs(stages: Stages): Format {
  const tab = (option: string) => `#{T:${option}}#{window-status-separator}`;
  const tabs = `#{W:${tab('window-status-format')},${tab('window-status-current-format')}}`;
  const room = hole('COLUMNS');
  const measured = stages.bind(
    { COLUMNS: minus(CLIENT_WIDTH, width(tabs + STATUS_ENDS), MARGINS) },
    when(less(room, LEAST_ROOM), 0, room),
  );
  const mayHaveRoom = less(
    times(variable('session_windows'), NARROWEST_TAB),
    minus(CLIENT_WIDTH, LEAST_ROOM),
  );
  return when(both(SERVICE_RUNS, both(isSet(ownValue('summary')), mayHaveRoom)), measured, 0);
}
