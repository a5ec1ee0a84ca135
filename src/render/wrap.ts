// The summary's formats: how much of it goes on row 1, and how the rest is cut to fit row 2.
import {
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

/** The columns of the summary that row 1 has taken. */
export const HEAD = hole('HEAD');

// A longer run without a space is a path, or a script with no spaces, and is cut where the row ends.
const LONGEST_WORD = 24;
const GOAL_START = 22;
const SHORTEST_PIECE = 8;

/** The value for HEAD, where row 1 has `room` columns. */
export function headWidth(stages: Stages, room: Format): Format {
  const cut = hole('CUT');
  const wrapped = stages.bind(
    { CUT: width(replace(' [^ ]*$', '', first(plus(room, 1), SUMMARY))) },
    when(either(less(room, cut), less(cut, minus(room, LONGEST_WORD))), width(first(room, SUMMARY)), cut),
  );
  return when(less(0, room), when(less(room, width(SUMMARY)), wrapped, width(SUMMARY)), 0);
}

/** What row 1 has left, in at most `columns`. A cut leaves the age, so that a stuck agent still looks stuck. */
export function restOfSummary(stages: Stages, columns: Format, ellipsis: string): Format {
  const room = hole('TEXT');
  // A progress that has not begun on row 1 can take its short form.
  const rest = when(both(less(HEAD, plus(width(GOAL), 2)), isSet(PROGRESS)), PROGRESS, afterHead(SUMMARY));
  const cut = stages.bind(
    { TEXT: minus(columns, width(AGE)) },
    when(
      both(less(HEAD, width(GOAL)), isSet(PROGRESS)),
      share(stages, room, ellipsis),
      shorten(rest, room, ellipsis),
    ),
  );
  const whole = afterHead(SUMMARY);
  return when(less(HEAD, width(SUMMARY)), when(less(columns, width(whole)), cut + AGE, whole));
}

/** The goal gets what the progress leaves, and at least two fifths. */
function share(stages: Stages, columns: Format, ellipsis: string): Format {
  const [fair, room] = [hole('FAIR'), hole('GOAL')];
  const rest = afterHead(SENTENCE);
  const isTooShort = less(room, least(SHORTEST_PIECE, minus(width(GOAL), HEAD)));
  const start = when(both(less(0, HEAD), isTooShort), ellipsis, shorten(rest, room, ellipsis));
  const text = `${start} ${shorten(PROGRESS, minus(columns, width(start), 1), ellipsis)}`;
  return stages.bind(
    { FAIR: minus(most(GOAL_START, divide(times(plus(columns, HEAD), 2), 5)), HEAD) },
    stages.bind({ GOAL: least(most(most(fair, 2), minus(columns, width(PROGRESS), 1)), columns) }, text),
  );
}

function afterHead(text: Format): Format {
  return replace('^ ', '', last(minus(width(text), HEAD), text));
}

export function shorten(text: Format, columns: Format, ellipsis: string): Format {
  const cut = when(less(1, columns), `${replace(' $', '', first(minus(columns, 1), text))}${ellipsis}`);
  return when(less(columns, width(text)), cut, text);
}

export function summaryStyled(text: Format): Format {
  return styledBy(ownValue('summary_style'), text);
}
