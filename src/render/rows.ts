// The two rows, as formats that tmux evaluates for each client as it draws.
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

/** The columns that the whole rest of the summary leaves, and the most that the right side may take. */
const [FREE, MOST] = [hole('FREE'), hole('MOST')];

/** A format with the hole ROOM. */
export function firstRow(stages: Stages): Format {
  const head = when(less(0, HEAD), summaryStyled(replace(' $', '', first(HEAD, SUMMARY))));
  return drawable(stages.bind({ HEAD: headWidth(stages) }, head));
}

/** `room` is the columns that the summary has on row 1, if there is one. */
export function secondRow(stages: Stages, style: RowStyle, columns: Format, room?: Format): Format {
  const head = room ? stages.bind({ ROOM: room }, headWidth(stages)) : 0;
  const rowFor = (waiter?: Waiter) => {
    const free = minus(plus(columns, HEAD), width(SUMMARY + (waiter?.age ?? '')));
    const row = stages.bind({ FREE: free }, largestThatFits(stages, columns, waiter, style));
    return stages.apart(stages.bind({ HEAD: head }, row));
  };
  const hasParts = either(ownValue('counts'), ownValue('agent'));
  return when(both(SERVICE_RUNS, hasParts), drawable(byWaiter(stages, rowFor, rowFor())));
}

function largestThatFits(
  stages: Stages,
  columns: Format,
  waiter: Waiter | undefined,
  style: RowStyle,
): Format {
  const columnsOf = (size: Size) => rightWidth(stages, size, waiter, style);
  const summary = summaryStyled(restOfSummary(stages, SLACK, style.ellipsis));
  const draw = (size: Size) =>
    stages.bind(
      { SLACK: minus(FREE, columnsOf(size)) },
      `${summary}#[align=right]${rightSide(stages, size, waiter, style)}`,
    );
  const firstWithin = (limit: Format, sizes: Size[], otherwise: Format) =>
    sizes.reduceRight((smaller, size) => when(less(limit, columnsOf(size)), smaller, draw(size)), otherwise);
  const within = (limit: Format, sizes: Size[], otherwise: Format) =>
    stages.bind({ MOST: most(FREE, limit) }, firstWithin(MOST, sizes, otherwise));
  // Who waits is worth a part of a readable summary.
  const narrow = within(divide(times(columns, 5), 8), [SIZES.narrow], draw(SIZES.least));
  const cut = when(
    less(columns, 2 * READABLE_SUMMARY),
    within(divide(columns, 2), SIZES.cut, narrow),
    within(minus(columns, READABLE_SUMMARY), SIZES.cut, narrow),
  );
  return firstWithin(FREE, [SIZES.whole], cut);
}
