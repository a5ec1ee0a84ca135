import type { Settings } from '../settings/table.ts';
import {
  type Format,
  fill,
  hole,
  isSet,
  less,
  minus,
  plus,
  times,
  variable,
  when,
  width,
} from '../tmux/format.ts';
import type { OptionValues } from '../tmux/options.ts';
import { fragment, own, ownValue, SERVICE_RUNS } from '../tmux/options.ts';
import { byWaiter, clickable, MORE_WAITING, type Waiter } from './attention.ts';
import { sessionBadge, treeFormat } from './badge.ts';
import { drawable, styledBy } from './escape.ts';
import { marksOf } from './glyphs.ts';
import { LIMIT, type RowStyle } from './right-side.ts';
import { firstRow, secondRow } from './rows.ts';
import { Stages } from './stages.ts';
import { ROOM } from './wrap.ts';

const WIDTH = hole('WIDTH');
const CLIENT_WIDTH = variable('client_width');
const STATUS_ENDS = ['left', 'right'].map((end) => `#{T;=/#{status-${end}-length}:status-${end}}`).join('');

// With fewer free columns beside the tabs, the whole summary goes to row 2.
const LEAST_ROOM = 30;
// A separator and its spaces before the summary, and a space after it.
const MARGINS = 4;
// The columns of `0:zsh- `, and the fewest that a stock bar has before and after its tabs.
const SHORT_TAB = 7;
const SHORT_ENDS = 22;
const LONGEST_REQUEST = 42;

/** One row of the bar, given the summary's room on row 1 and the width of row 2. */
export function rowFormat(line: 1 | 2, room: Format | number, columns: Format | number): Format {
  return fill(own(`row${line}`), { [ROOM]: room, [WIDTH]: columns });
}

/** Every format that paneline keeps in options. */
export function formatValues(settings: Settings, isClickable: boolean): OptionValues {
  const [stages, marks] = [new Stages(), marksOf(settings)];
  const attention = (waiter: Waiter) => {
    const words = `${waiter.who}#{=/${LONGEST_REQUEST}/${marks.ellipsis}:${waiter.request}}${waiter.age}${MORE_WAITING}`;
    return stages.apart(styledBy(ownValue('attention_style'), clickable(words, waiter, isClickable)));
  };
  const plain = ['glyph', 'label', 'goal', 'summary', 'pr', 'context', 'counts'] as const;
  const texts = {
    ...Object.fromEntries(plain.map((name) => [fragment(name), ownValue(name)])),
    [fragment('branch')]: when(
      isSet(ownValue('branch')),
      styledBy(ownValue('branch_style'), ownValue('branch')),
    ),
    [fragment('limit')]: LIMIT,
    [fragment('attention')]: byWaiter(stages, attention, ''),
  };
  const formats = {
    ...Object.fromEntries(
      Object.entries(texts).map(([name, text]) => [name, when(SERVICE_RUNS, drawable(text))]),
    ),
    [fragment('badge')]: when(SERVICE_RUNS, ownValue('badge')),
    [fragment('session_badge')]: when(SERVICE_RUNS, sessionBadge(settings)),
    [own('tree')]: treeFormat(),
    ...rowValues(stages, { ...marks, clickable: isClickable }),
  };
  return { ...stages.options, ...formats };
}

/** The layouts point at these, so that tmux's own options stay short and readable. */
function rowValues(stages: Stages, style: RowStyle): OptionValues {
  const [head, room] = [firstRow(stages), roomBesideTabs(stages)];
  const beside = when(less(0, ROOM), stages.apart(` ${style.separator} ${head}`));
  return {
    [own('row1')]: when(SERVICE_RUNS, head),
    [own('row2')]: secondRow(stages, style, WIDTH, ROOM),
    [own('split_head')]: when(SERVICE_RUNS, stages.bind({ ROOM: room }, beside)),
    [own('split_row')]: secondRow(stages, style, CLIENT_WIDTH, room),
    [own('only_row')]: secondRow(stages, style, CLIENT_WIDTH),
    [own('upper_row')]: when(SERVICE_RUNS, stages.bind({ ROOM: CLIENT_WIDTH }, head)),
    [own('lower_row')]: secondRow(stages, style, CLIENT_WIDTH, CLIENT_WIDTH),
  };
}

function roomBesideTabs(stages: Stages): Format {
  const [windows, separator] = [variable('session_windows'), variable('window-status-separator')];
  const tabs = '#{W:#{T:window-status-format},#{T:window-status-current-format}}';
  const taken = plus(width(stages.apart(tabs + STATUS_ENDS)), times(windows, width(separator)));
  const measured = stages.bind(
    { ROOM: minus(CLIENT_WIDTH, MARGINS, taken) },
    when(less(ROOM, LEAST_ROOM), 0, ROOM),
  );
  // Measuring row 1 is the dearest part of a redraw, so it is left out where even short tabs leave no room.
  const isFull = less(CLIENT_WIDTH, plus(times(windows, SHORT_TAB), SHORT_ENDS + MARGINS + LEAST_ROOM));
  return when(isFull, 0, stages.apart(when(width(ownValue('summary')), measured, 0)));
}
