// The summary's formats: how much of it goes on row 1, and how the rest is cut to fit row 2.
import {
  divide,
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
/** The columns for the rest of the summary, without its age. */
const TEXT = hole('TEXT');

// A longer run without a space is a path, or a script with no spaces, and is cut where the row ends.
const LONGEST_WORD = 24;
const GOAL_START = 22;
const SHORTEST_PIECE = 8;

/** The value for HEAD, given the hole ROOM. */
export function headWidth(stages: Stages): Format {
  const [word, overfull] = [hole('WORD'), first(plus(ROOM, 1), SUMMARY)];
  const wrapped = stages.bind(
    // Two more, since the cut may fall in a wide character.
    { WORD: width(replace('^.* ', '', last(LONGEST_WORD + 2, overfull))) },
    when(
      less(word, least(LONGEST_WORD + 1, ROOM)),
      minus(width(overfull), word),
      width(first(ROOM, SUMMARY)),
    ),
  );
  return when(less(0, ROOM), stages.apart(when(less(ROOM, width(SUMMARY)), wrapped, width(SUMMARY))), 0);
}

/** What row 1 has left, cut if `slack` is below zero. A cut leaves the age, so that a stuck agent still looks stuck. */
export function restOfSummary(stages: Stages, slack: Format, ellipsis: string): Format {
  const rest = stages.apart(shorten(afterHead(SUMMARY), TEXT, ellipsis));
  // A progress that has not begun on row 1 can take its short form.
  const progress = when(less(plus(width(SENTENCE), 1), HEAD), rest, shorten(PROGRESS, TEXT, ellipsis));
  const withProgress = when(less(HEAD, width(GOAL)), share(stages, ellipsis), stages.apart(progress));
  const shortened = stages.bind(
    { TEXT: minus(plus(width(SUMMARY), slack), plus(HEAD, width(AGE))) },
    when(width(PROGRESS), withProgress, rest) + AGE,
  );
  return when(less(HEAD, width(SUMMARY)), when(less(slack, 0), shortened, afterHead(SUMMARY)));
}

/** The goal gets what the progress leaves, and at least two fifths. */
function share(stages: Stages, ellipsis: string): Format {
  const [fair, left, fit] = [hole('FAIR'), hole('LEFT'), hole('FIT')];
  const piece = when(less(fit, SHORTEST_PIECE), ellipsis, cut(afterHead(SENTENCE), fit, ellipsis));
  const goal = when(less(plus(fit, HEAD), width(SENTENCE)), piece, afterHead(SENTENCE));
  const text = `${stages.bind({ FIT: most(fair, left) }, goal)} ${PROGRESS}`;
  const isWhole = when(less(0, left), less(least(fair, minus(width(SENTENCE), HEAD)), plus(left, 1)));
  const all = plus(TEXT, HEAD);
  // With no room for a piece of the progress, the goal takes the row.
  const start = when(less(all, GOAL_START + SHORTEST_PIECE), times(all, 2), GOAL_START);
  const twoFifths = when(less(all, (GOAL_START * 5) / 2), start, divide(times(all, 2), 5));
  return stages.apart(
    stages.bind(
      { FAIR: minus(twoFifths, HEAD), LEFT: minus(TEXT, plus(width(PROGRESS), 1)) },
      when(isWhole, text, cut(text, TEXT, ellipsis)),
    ),
  );
}

function afterHead(text: Format): Format {
  return last(minus(width(text), HEAD), text);
}

export function shorten(text: Format, columns: Format, ellipsis: string): Format {
  return when(less(columns, width(text)), cut(text, columns, ellipsis), text);
}

function cut(text: Format, columns: Format, ellipsis: string): Format {
  return when(less(1, columns), replace(' $', '', first(minus(columns, 1), text)) + ellipsis);
}

export function summaryStyled(text: Format): Format {
  return styledBy(ownValue('summary_style'), text);
}
