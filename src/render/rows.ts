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
import { RightSide, type RowStyle, SIZES, type Size, SLACK } from './right-side.ts';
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
    const row = stages.bind(
      { FREE: free },
      largestThatFits(stages, columns, new RightSide(stages, style, waiter), style),
    );
    return stages.apart(stages.bind({ HEAD: head }, row));
  };
  const hasParts = either(ownValue('others'), ownValue('agent'));
  return when(both(SERVICE_RUNS, hasParts), drawable(byWaiter(stages, rowFor, rowFor())));
}

function largestThatFits(stages: Stages, columns: Format, right: RightSide, { ellipsis }: RowStyle): Format {
  const summary = summaryStyled(restOfSummary(stages, SLACK, ellipsis));
  const draw = (size: Size) =>
    stages.bind({ SLACK: minus(FREE, right.width(size)) }, `${summary}#[align=right]${right.text(size)}`);
  const firstWithin = (limit: Format, sizes: Size[], otherwise: Format) =>
    sizes.reduceRight(
      (smaller, size) => when(less(limit, right.width(size)), smaller, draw(size)),
      otherwise,
    );
  // A short summary leaves more than the limit.
  const within = (limit: Format, sizes: Size[], otherwise: Format) =>
    stages.bind({ MOST: most(FREE, limit) }, firstWithin(MOST, sizes, otherwise));
  const little = within(divide(times(columns, 5), 8), SIZES.besideLittle, draw(SIZES.least));
  const enough = when(
    less(columns, 2 * READABLE_SUMMARY),
    within(divide(columns, 2), SIZES.besideEnough, little),
    within(minus(columns, READABLE_SUMMARY), SIZES.besideEnough, little),
  );
  const all = firstWithin(FREE, SIZES.besideAll, stages.apart(enough));
  return when(less(0, FREE), stages.apart(all), stages.apart(enough));
}
