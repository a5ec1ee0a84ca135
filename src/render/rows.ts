// The two rows, as formats with two holes: ROOM, the columns that the summary has on row 1, and WIDTH,
// the columns of row 2. tmux evaluates them for each client as it draws.

import {
  bind,
  both,
  either,
  type Format,
  first,
  hole,
  isSet,
  last,
  less,
  minus,
  plus,
  replace,
  when,
  width,
} from '../tmux/format.ts';
import { ownValue, SERVICE_RUNS } from '../tmux/options.ts';
import { type Attention, withAttention } from './attention.ts';
import { drawable } from './escape.ts';

export interface RowStyle {
  separator: string;
  ellipsis: string;
  clickable: boolean;
}

const SUMMARY = ownValue('summary');
const BRANCH = ownValue('branch');
const PR = ownValue('pr');
const CONTEXT = ownValue('context');

// A longer run without a space is a path, or a script with no spaces, and is cut where the row ends.
const LONGEST_WORD = 24;
// What row 2 keeps of the goal before it gives up all else but the context.
const GOAL_START = 16;
const SHORTEST_REQUEST = 8;

export function firstRow(): Format {
  const head = bind('HEAD', headWidth(), (columns) =>
    when(less(0, columns), summaryStyled(first(columns, SUMMARY))),
  );
  return when(SERVICE_RUNS, drawable(head));
}

export function secondRow(style: RowStyle): Format {
  const row = bind('HEAD', headWidth(), (head) =>
    withAttention(style.clickable, (attention) => fitSecondRow(head, attention, style)),
  );
  return when(SERVICE_RUNS, drawable(row));
}

/** How many columns of the summary go on row 1. */
function headWidth(): Format {
  const room = hole('ROOM');
  const toLastSpace = width(replace(' [^ ]*$', '', first(plus(room, 1), SUMMARY)));
  const wrapped = bind('CUT', toLastSpace, (cut) =>
    when(either(less(room, cut), less(cut, minus(room, LONGEST_WORD))), width(first(room, SUMMARY)), cut),
  );
  return when(less(0, room), when(less(room, width(SUMMARY)), wrapped, width(SUMMARY)), 0);
}

/**
 * The right side comes in four sizes: everything, then without the branch, then with only a count of the
 * waiting agents, then without the pull request. The largest that leaves room for the goal is drawn.
 */
function fitSecondRow(head: Format, attention: Attention, style: RowStyle): Format {
  const goal = minus(width(ownValue('goal')), head);
  const goalStart = when(less(goal, GOAL_START), goal, GOAL_START);
  const fits = (needed: Format, right: Format) =>
    both(
      less(width(right), plus(hole('WIDTH'), 1)),
      less(plus(needed, width(right)), plus(hole('WIDTH'), 1)),
    );
  const repo = `${BRANCH}${when(both(isSet(BRANCH), PR), ' ')}${PR}`;
  const who = when(attention.exists, attention.full(''));
  const count = when(attention.exists, attention.tiny);
  const right = (waiting: Format, place: Format) => joinSegments([waiting, place, CONTEXT], style);

  const whole = bind('LEFT', minus(hole('WIDTH'), width(right(who, repo))), (left) => {
    const request = fitRequest(attention, minus(left, minus(width(SUMMARY), head), 2), style);
    return row(
      tail(SUMMARY, head, left, style),
      right(when(attention.exists, attention.full(request)), repo),
    );
  });
  const narrow = (side: Format) =>
    row(tail(ownValue('goal'), head, minus(hole('WIDTH'), width(side)), style), side);
  const sides = [right(who, PR), right(count, PR)];
  const narrowest = narrow(right(count, ''));
  return when(
    fits(goal, right(who, repo)),
    whole,
    sides.reduceRight((smaller, side) => when(fits(goalStart, side), narrow(side), smaller), narrowest),
  );
}

function row(left: Format, right: Format): Format {
  return `${summaryStyled(left)}#[align=right]${right}`;
}

/** What is left of `text` after row 1, in at most `columns`. */
function tail(text: Format, head: Format, columns: Format, style: RowStyle): Format {
  const rest = replace('^ ', '', last(minus(width(text), head), text));
  return when(less(head, width(text)), shorten(rest, columns, style));
}

function fitRequest({ request }: Attention, columns: Format, style: RowStyle): Format {
  return bind('SPARE', columns, (spare) =>
    when(
      both(isSet(request), either(less(SHORTEST_REQUEST, spare), less(width(request), spare))),
      `: ${shorten(request, spare, style)}`,
    ),
  );
}

function shorten(text: Format, columns: Format, { ellipsis }: RowStyle): Format {
  const cut = when(less(1, columns), `${first(minus(columns, 1), text)}${ellipsis}`);
  return when(less(columns, width(text)), cut, text);
}

/** Starts with a space, which keeps the segments apart from the summary. */
function joinSegments(segments: Format[], { separator }: RowStyle): Format {
  const joined = segments.filter(Boolean).map((segment) => when(isSet(segment), ` ${separator} ${segment}`));
  return replace(`^ [${separator}]`, '', joined.join(''));
}

function summaryStyled(text: Format): Format {
  return `${ownValue('summary_style')}${text}${when(ownValue('summary_style'), '#[default]')}`;
}
