// The two rows, as formats with two holes: ROOM, the columns that the summary has on row 1, and WIDTH,
// the columns of row 2. tmux evaluates them for each client as it draws.
//
// Row 2 has the rest of the summary on the left, and on the right the largest size of the other parts
// that leaves enough of it to read.

import {
  both,
  divide,
  either,
  type Format,
  first,
  hole,
  less,
  minus,
  most,
  plus,
  replace,
  times,
  when,
  width,
} from '../tmux/format.ts';
import { ownValue, SERVICE_RUNS } from '../tmux/options.ts';
import { byWaiter, type Waiter } from './attention.ts';
import { drawable } from './escape.ts';
import { type RowStyle, rightSide, rightWidth, SIZES, type Size, SLACK } from './right-side.ts';
import type { Stages } from './stages.ts';
import { HEAD, headWidth, restOfSummary, SUMMARY, summaryStyled } from './wrap.ts';

const READABLE_SUMMARY = 48;

export const WIDTH = hole('WIDTH');
/** The columns that the whole rest of the summary leaves, and those that the right side may take. */
const [FREE, MOST] = [hole('FREE'), hole('MOST')];

export function firstRow(stages: Stages): Format {
  const head = when(less(0, HEAD), summaryStyled(replace(' $', '', first(HEAD, SUMMARY))));
  return when(SERVICE_RUNS, drawable(stages.bind({ HEAD: headWidth(stages) }, head)));
}

export function secondRow(stages: Stages, style: RowStyle): Format {
  const rowFor = (waiter?: Waiter) => {
    const fitted = largestThatFits(stages, waiter, style);
    return stages.apart(
      stages.bind({ FREE: minus(plus(WIDTH, HEAD), width(SUMMARY + (waiter?.age ?? ''))) }, fitted),
    );
  };
  const row = stages.bind({ HEAD: headWidth(stages) }, byWaiter(stages, rowFor, rowFor()));
  return when(both(SERVICE_RUNS, either(ownValue('counts'), ownValue('agent'))), drawable(row));
}

function largestThatFits(stages: Stages, waiter: Waiter | undefined, style: RowStyle): Format {
  const columnsOf = (size: Size) => rightWidth(stages, size, waiter, style);
  const summary = summaryStyled(restOfSummary(stages, SLACK, style.ellipsis));
  const draw = (size: Size) =>
    stages.bind(
      { SLACK: minus(FREE, columnsOf(size)) },
      `${summary}#[align=right]${rightSide(stages, size, waiter, style)}`,
    );
  const firstWithin = (limit: Format, sizes: Size[], otherwise: Format) =>
    sizes.reduceRight((smaller, size) => when(less(limit, columnsOf(size)), smaller, draw(size)), otherwise);
  const beside = (summaryWidth: Format, sizes: Size[], otherwise: Format) =>
    stages.apart(
      stages.bind({ MOST: minus(WIDTH, summaryWidth) }, firstWithin(most(FREE, MOST), sizes, otherwise)),
    );
  // Even a goal that row 1 has shown whole leaves the progress to read.
  const readable = when(
    less(0, HEAD),
    divide(WIDTH, 4),
    when(less(WIDTH, 2 * READABLE_SUMMARY), divide(WIDTH, 2), READABLE_SUMMARY),
  );
  const narrow = beside(divide(times(WIDTH, 3), 8), SIZES.narrow, draw(SIZES.least));
  return firstWithin(FREE, [SIZES.whole], beside(readable, SIZES.cut, narrow));
}
