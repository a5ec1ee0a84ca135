// The summary's formats: how much of it goes on row 1, and how the rest is cut to fit row 2.
import {
  divide,
  either,
  type Format,
  first,
  hole,
  last,
  least,
  less,
  minus,
  most,
  plus,
  replace,
  times,
  when,
  width,
} from '../tmux/format.ts';
import { ownValue } from '../tmux/options.ts';
import { styledBy } from './escape.ts';
import type { Stages } from './stages.ts';

export const SUMMARY = ownValue('summary');
const GOAL = ownValue('goal');
const SENTENCE = ownValue('goal_sentence');
const PROGRESS = ownValue('progress');
const AGE = ownValue('age');

/** The columns that the summary has on row 1. */
export const ROOM = hole('ROOM');
/** The columns of the summary that row 1 has taken, with the space at which it was wrapped. */
export const HEAD = hole('HEAD');

// A longer run without a space is a path, or a script with no spaces, and is cut where the row ends.
const LONGEST_WORD = 24;
const GOAL_START = 22;
const SHORTEST_PIECE = 8;

/** The value for HEAD, given the hole ROOM. */
export function headWidth(stages: Stages): Format {
  const [room, cut] = [ROOM, hole('CUT')];
  const wrapped = stages.bind(
    { CUT: width(replace(' [^ ]*$', '', first(plus(room, 1), SUMMARY))) },
    when(
      either(less(room, cut), less(cut, minus(room, LONGEST_WORD))),
      width(first(room, SUMMARY)),
      plus(cut, 1),
    ),
  );
  return when(less(0, room), stages.apart(when(less(room, width(SUMMARY)), wrapped, width(SUMMARY))), 0);
}

/** What row 1 has left, cut if `slack` is below zero. A cut leaves the age, so that a stuck agent still looks stuck. */
export function restOfSummary(stages: Stages, slack: Format, ellipsis: string): Format {
  const room = hole('TEXT');
  // A progress that has not begun on row 1 can take its short form.
  const isBegun = less(plus(width(SENTENCE), 1), HEAD);
  const alone = when(
    isBegun,
    stages.apart(shorten(afterHead(SUMMARY), room, ellipsis)),
    stages.apart(shorten(PROGRESS, room, ellipsis)),
  );
  const withProgress = when(less(HEAD, width(GOAL)), share(stages, room, ellipsis), stages.apart(alone));
  const cut = stages.bind(
    { TEXT: minus(plus(width(SUMMARY), slack), plus(HEAD, width(AGE))) },
    when(width(PROGRESS), withProgress, stages.apart(shorten(afterHead(SUMMARY), room, ellipsis))) + AGE,
  );
  return stages.apart(when(less(HEAD, width(SUMMARY)), when(less(slack, 0), cut, afterHead(SUMMARY))));
}

/** The goal gets what the progress leaves, and at least two fifths. */
function share(stages: Stages, columns: Format, ellipsis: string): Format {
  const [fair, left, room] = [hole('FAIR'), hole('LEFT'), hole('GOAL')];
  const isTooShort = less(room, least(SHORTEST_PIECE, minus(width(GOAL), HEAD)));
  const rest = when(isTooShort, ellipsis, shorten(afterHead(SENTENCE), room, ellipsis));
  const start = when(less(0, HEAD), stages.apart(rest), stages.apart(shorten(SENTENCE, room, ellipsis)));
  const text = `${start} ${stages.bind({ FIT: minus(columns, plus(width(start), 1)) }, shorten(PROGRESS, hole('FIT'), ellipsis))}`;
  const fifths = divide(times(plus(columns, HEAD), 2), 5);
  return stages.apart(
    stages.bind(
      {
        FAIR: minus(
          when(less(plus(columns, HEAD), GOAL_START * 2.5), least(GOAL_START, plus(columns, HEAD)), fifths),
          HEAD,
        ),
        LEFT: minus(columns, plus(width(PROGRESS), 1)),
      },
      stages.bind({ GOAL: most(fair, left) }, text),
    ),
  );
}

function afterHead(text: Format): Format {
  return last(minus(width(text), HEAD), text);
}

export function shorten(text: Format, columns: Format, ellipsis: string): Format {
  const cut = when(less(1, columns), `${replace(' $', '', first(minus(columns, 1), text))}${ellipsis}`);
  return when(less(columns, width(text)), cut, text);
}

export function summaryStyled(text: Format): Format {
  return styledBy(ownValue('summary_style'), text);
}
