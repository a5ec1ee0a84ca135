// The two rows, as formats with two holes: ROOM, the columns that the summary has on row 1, and WIDTH,
// the columns of row 2. tmux evaluates them for each client as it draws.

import {
  bind,
  both,
  divide,
  either,
  type Format,
  first,
  hole,
  isSet,
  last,
  least,
  less,
  matches,
  minus,
  most,
  plus,
  replace,
  times,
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
const GOAL = ownValue('goal');
const PROGRESS = ownValue('progress');
const AGE = ownValue('age');
const BRANCH = ownValue('branch');
const PR = ownValue('pr');
const CONTEXT = ownValue('context');

// A longer run without a space is a path, or a script with no spaces, and is cut where the row ends.
const LONGEST_WORD = 24;
// The columns in which both the goal and the progress can be read, and the goal's least share of them.
const READABLE = 54;
const GOAL_START = 22;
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
 * waiting agents, then without the pull request. The largest that leaves the summary readable is drawn.
 */
function fitSecondRow(head: Format, attention: Attention, style: RowStyle): Format {
  const repo = `${BRANCH}${when(both(isSet(BRANCH), PR), ' ')}${PR}`;
  const right = (size: Format, request: Format) => {
    const waiting = when(attention.exists, when(less(size, 2), attention.full(request), attention.tiny));
    return joinSegments([waiting, when(less(size, 1), repo, when(less(size, 3), PR)), CONTEXT], style);
  };
  const [who, count] = [when(attention.exists, attention.full('')), when(attention.exists, attention.tiny)];
  const sides = [
    [who, repo],
    [who, PR],
    [count, PR],
  ].map((parts) => joinSegments([...parts, CONTEXT], style));
  const needed = minus(least(least(width(SUMMARY), READABLE), divide(times(hole('WIDTH'), 2), 3)), head);
  const largestThatFits = bind('SPACE', minus(hole('WIDTH'), most(needed, 0)), (space) =>
    sides.reduceRight(
      (smaller, side, size) => when(less(space, width(side)), smaller, size),
      `${sides.length}`,
    ),
  );
  return bind('SIZE', largestThatFits, (size) =>
    bind('LEFT', minus(hole('WIDTH'), width(right(size, ''))), (left) => {
      const request = fitRequest(attention, minus(left, minus(width(SUMMARY), head), 2), style);
      return `${summaryStyled(restOfSummary(head, left, style))}#[align=right]${right(size, request)}`;
    }),
  );
}

/** What row 1 has left, in at most `columns`. A cut leaves the age, so that a stuck agent still looks stuck. */
function restOfSummary(head: Format, columns: Format, style: RowStyle): Format {
  const rest = after(head, SUMMARY);
  const cut = bind('TEXT', minus(columns, width(AGE)), (room) =>
    when(
      both(less(head, width(GOAL)), isSet(PROGRESS)),
      share(head, room, style),
      shortened(head, room, style),
    ),
  );
  return when(less(head, width(SUMMARY)), when(less(columns, width(rest)), cut + AGE, rest));
}

/** For when the goal is out of the way. A progress that has not begun on row 1 can take its short form. */
function shortened(head: Format, columns: Format, style: RowStyle): Format {
  const isAllHere = both(less(head, plus(width(GOAL), 2)), isSet(PROGRESS));
  return shorten(when(isAllHere, PROGRESS, after(head, SUMMARY)), columns, style);
}

/** The goal gets what the progress leaves, and at least two fifths. */
function share(head: Format, columns: Format, style: RowStyle): Format {
  const fair = minus(most(GOAL_START, divide(times(plus(columns, head), 2), 5)), head);
  const goal = after(head, GOAL);
  return bind('FAIR', most(fair, 2), (fairShare) =>
    bind('GOAL', least(most(fairShare, minus(columns, width(PROGRESS), 2)), columns), (room) => {
      const start = when(less(room, width(goal)), shorten(goal, room, style), withStop(goal));
      return `${start} ${shorten(PROGRESS, minus(columns, width(start), 1), style)}`;
    }),
  );
}

function withStop(text: Format): Format {
  return `${text}${when(matches('([.!?]|…|。|！|？)$', text), '', '.')}`;
}

function after(columns: Format, text: Format): Format {
  return replace('^ ', '', last(minus(width(text), columns), text));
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
  const cut = when(less(1, columns), `${replace(' $', '', first(minus(columns, 1), text))}${ellipsis}`);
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
