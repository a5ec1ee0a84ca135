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
  /** `long` takes the columns that all else leaves. */
  repo?: 'long' | 'short' | 'pr';
  who?: 'who' | 'shortWho';
  /** The columns that a request gets before the summary has all of its own. */
  request?: number;
  hasCounts?: boolean;
}

/** From the most to the least. */
export const SIZES = {
  whole: { repo: 'long', who: 'who', request: 26, hasCounts: true },
  cut: [
    { repo: 'short', who: 'shortWho', request: 26, hasCounts: true },
    { repo: 'pr', who: 'shortWho', request: 16, hasCounts: true },
    { who: 'shortWho', request: 12, hasCounts: true },
  ],
  narrow: [{ who: 'shortWho', request: 16 }, { who: 'shortWho' }],
  least: {},
} satisfies Record<string, Size | Size[]>;

/** The columns that a size and the whole summary leave. Below zero, the summary gives them up. */
export const SLACK = hole('SLACK');

export const LIMIT = when(less(NOW, ownValue('limit_ends')), ownValue('limit'));

const BRANCH = ownValue('branch');
const SHORT_BRANCH = ownValue('short_branch');
const AFTER_BRANCH = ownValue('after_branch');
const CONTEXT = ownValue('context');
const COUNTS = ownValue('counts');

/** The columns of a size with no slack, apart from the time waited. */
export function rightWidth(stages: Stages, size: Size, waiter: Waiter | undefined, style: RowStyle): Format {
  const words =
    waiter && size.who && waiter[size.who] + (size.request ? first(size.request, waiter.request) : '');
  return width(stages.apart(pane(size, SHORT_BRANCH) + others(stages, size, words, '', style)));
}

export function rightSide(stages: Stages, size: Size, waiter: Waiter | undefined, style: RowStyle): Format {
  const branch = size.repo === 'long' ? longBranch(stages, size, waiter, style) : SHORT_BRANCH;
  const plain = ownValue('others_style');
  if (!waiter || !size.who)
    return `${pane(size, branch)}${others(stages, size, undefined, waiter?.ground ?? plain, style)}#[default]`;
  const words = waiter[size.who] + request(stages, size, waiter, style) + waiter.age;
  const styled = `${ownValue('attention_style')}${clickable(words, waiter, style.clickable)}`;
  return `${pane(size, branch)}${others(stages, size, styled, waiter.ground, style)}#[default]`;
}

function pane({ repo }: Size, branch: Format): Format {
  const details = repo === 'pr' ? when(ownValue('pr'), AFTER_BRANCH) : branch + AFTER_BRANCH;
  return ` ${repo ? details : ''}${when(CONTEXT, ` ${CONTEXT}`)}`;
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
  if (!words) return when(COUNTS, edged(size.hasCounts ? limit + COUNTS : ownValue('top_count')));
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
