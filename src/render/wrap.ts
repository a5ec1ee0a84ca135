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
  const withProgress = when(less(HEAD, width(GOAL)), share(stages, rest, ellipsis), stages.apart(progress));
  const shortened = stages.bind(
    { TEXT: minus(plus(width(SUMMARY), slack), plus(HEAD, width(AGE))) },
    when(width(PROGRESS), withProgress, rest) + AGE,
  );
  return when(less(HEAD, width(SUMMARY)), when(less(slack, 0), shortened, afterHead(SUMMARY)));
}

/** The goal gets what the progress leaves, and at least its fair share. All three holes are columns for the goal. */
function share(stages: Stages, rest: Format, ellipsis: string): Format {
  const [fair, left, given] = [hole('FAIR'), hole('LEFT'), hole('GIVEN')];
  const goal = stages.bind({ GIVEN: most(fair, left) }, shorten(afterHead(SENTENCE), given, ellipsis));
  const text = `${goal} ${PROGRESS}`;
  const progressFits = either(less(fair, plus(left, 1)), less(width(SENTENCE), plus(plus(left, HEAD), 1)));
  const twoFifths = when(less(TEXT, (GOAL_START * 5) / 2), GOAL_START, divide(times(TEXT, 2), 5));
  const shared = stages.bind(
    { FAIR: when(less(0, HEAD), SHORTEST_PIECE, twoFifths), LEFT: minus(TEXT, plus(width(PROGRESS), 1)) },
    when(progressFits, text, cut(text, TEXT, ellipsis)),
  );
  const isTooShort = less(TEXT, when(less(0, HEAD), 2 * SHORTEST_PIECE, GOAL_START + SHORTEST_PIECE));
  return stages.apart(when(isTooShort, rest, shared));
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
