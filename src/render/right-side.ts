// The right side of row 2, in each of its sizes. First come the branch, pull request and context of the pane
// in view. At the edge stand the others: who waits and for what, a usage limit, and the counts.

import { divide, type Format, first, hole, last, less, minus, plus, when, width } from '../tmux/format.ts';
import { ownValue } from '../tmux/options.ts';
import { clickable, NOW, type Waiter } from './attention.ts';
import { styledBy } from './escape.ts';
import type { Stages } from './stages.ts';
import { shorten } from './wrap.ts';

export interface RowStyle {
  separator: string;
  edge: string;
  ellipsis: string;
  clickable: boolean;
}

export interface Size {
  /** What is drawn of the pane beside its context. A `long` branch takes the columns that all else leaves. */
  details?: 'long' | 'short' | 'from_pr';
  /** Without it, only the count of the most urgent state is drawn. */
  who?: 'who' | 'shortWho';
  /** The columns that a request gets before the summary has all of its own. */
  request?: number;
  /** The limit and the counts are drawn even beside an agent that waits. */
  hasCounts?: boolean;
}

/** From the most to the least. */
export const SIZES = {
  whole: { details: 'long', who: 'who', request: 26, hasCounts: true },
  cut: [
    { details: 'short', who: 'shortWho', request: 26, hasCounts: true },
    { details: 'from_pr', who: 'shortWho', request: 16, hasCounts: true },
    { who: 'shortWho', request: 12, hasCounts: true },
    { who: 'shortWho', request: 12 },
  ],
  narrow: { who: 'shortWho' },
  least: {},
} satisfies Record<string, Size | Size[]>;

/** The columns that a size and the whole summary leave. Below zero, the summary gives them up. */
export const SLACK = hole('SLACK');

export const LIMIT = when(less(NOW, ownValue('limit_ends')), ownValue('limit'));

const BRANCH = ownValue('branch');
const SHORT_BRANCH = ownValue('short_branch');
const COUNTS = ownValue('counts');

/** The columns of a size with no slack, apart from the time waited. */
export function rightWidth(stages: Stages, size: Size, waiter: Waiter | undefined, style: RowStyle): Format {
  const request = waiter && size.request ? first(size.request, waiter.request) : '';
  const words = waiter && size.who && waiter[size.who] + request;
  return width(stages.apart(pane(size, SHORT_BRANCH) + others(stages, size, words, '', style)));
}

export function rightSide(stages: Stages, size: Size, waiter: Waiter | undefined, style: RowStyle): Format {
  const branch = size.details === 'long' ? longBranch(stages, size, waiter, style) : SHORT_BRANCH;
  const text = waiter && size.who && waiter[size.who] + request(stages, size, waiter, style) + waiter.age;
  const words = text && ownValue('attention_style') + clickable(text, waiter, style.clickable);
  const ground = waiter?.ground ?? ownValue('others_style');
  return `${pane(size, branch)}${others(stages, size, words, ground, style)}#[default]`;
}

function pane({ details }: Size, branch: Format): Format {
  if (details === 'long' || details === 'short') return ` ${branch}${ownValue('after_branch')}`;
  return ` ${ownValue(details ?? 'from_context')}`;
}

function others(
  stages: Stages,
  size: Size,
  words: Format | undefined,
  ground: Format,
  style: RowStyle,
): Format {
  const limit = when(ownValue('limit'), stages.apart(when(LIMIT, `${LIMIT} ${style.separator} `)));
  const edged = (text: Format) => ` ${ground}${style.edge} ${text} `;
  if (!words) return when(COUNTS, edged(size.who ? limit + COUNTS : ownValue('top_count')));
  const then = `${ground && `#[default]${ownValue('others_style')}`}${style.separator}`;
  return edged(size.hasCounts ? `${words} ${then} ${limit}${COUNTS}` : words);
}

function request(stages: Stages, size: Size, waiter: Waiter, { ellipsis }: RowStyle): Format {
  if (!size.request) return '';
  const columns = when(less(SLACK, 0), size.request, plus(SLACK, size.request));
  return stages.bind({ FIT: columns }, shorten(waiter.request, hole('FIT'), ellipsis));
}

// Names of branches differ at either end.
function longBranch(stages: Stages, size: Size, waiter: Waiter | undefined, { ellipsis }: RowStyle): Format {
  const columns = hole('FIT');
  const cut = first(divide(minus(columns, 1), 2), BRANCH) + ellipsis + last(divide(columns, 2), BRANCH);
  const drawn = ` ${styledBy(ownValue('branch_style'), when(less(columns, width(BRANCH)), cut, BRANCH))}`;
  const taken = waiter && minus(width(waiter.request), width(first(size.request ?? 0, waiter.request)));
  const fit = stages.bind(
    { FIT: minus(plus(SLACK, width(SHORT_BRANCH)), taken ? plus(taken, 1) : 1) },
    when(less(columns, width(SHORT_BRANCH)), SHORT_BRANCH, drawn),
  );
  return when(ownValue('long_branch'), stages.apart(fit), SHORT_BRANCH);
}
