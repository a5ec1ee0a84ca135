// The right side of row 2, in each of its sizes. First come the branch, pull request and context of the pane
// in view. At the edge stand the others: who waits and for what, a usage limit, and the counts.

import {
  divide,
  either,
  type Format,
  first,
  hole,
  last,
  less,
  minus,
  plus,
  when,
  width,
} from '../tmux/format.ts';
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
  /** What is drawn of the pane beside its context. A long branch takes the columns that all else leaves. */
  details?: 'long_branch' | 'short_branch' | 'from_pr';
  /** Without it, only the count of the most urgent state is drawn of the others. */
  who?: 'who' | 'shortWho';
  /** The columns that a request gets before the summary has all of its own. */
  request?: number | 'all';
  /** The limit and the counts are drawn even beside an agent that waits. */
  hasCounts?: boolean;
}

/** From the most to the least, by what they leave of the summary. */
export const SIZES = {
  besideAll: [
    { details: 'long_branch', who: 'who', request: 'all', hasCounts: true },
    { details: 'long_branch', who: 'shortWho', request: 'all', hasCounts: true },
  ],
  besideEnough: [
    { details: 'short_branch', who: 'shortWho', request: 26, hasCounts: true },
    { details: 'from_pr', who: 'shortWho', request: 16, hasCounts: true },
    { who: 'shortWho', request: 12, hasCounts: true },
    { who: 'shortWho', request: 12 },
  ],
  besideLittle: [{ who: 'shortWho' }],
  least: {},
} satisfies Record<string, Size | Size[]>;

/** The columns that a size and the whole summary leave. Below zero, the summary gives them up. */
export const SLACK = hole('SLACK');

export const LIMIT = when(less(NOW, ownValue('limit_ends')), ownValue('limit'));

const BRANCH = ownValue('branch');
const SHORT_BRANCH = ownValue('short_branch');
const COUNTS = ownValue('counts');

/** Makes the right side's formats, for one agent that waits or for none. */
export class RightSide {
  readonly #stages: Stages;
  readonly #style: RowStyle;
  readonly #waiter: Waiter | undefined;

  constructor(stages: Stages, style: RowStyle, waiter: Waiter | undefined) {
    this.#stages = stages;
    this.#style = style;
    this.#waiter = waiter;
  }

  /** The columns of a size with no slack, apart from the time waited. */
  width(size: Size): Format {
    const words = this.#words(size, (request, columns) => first(columns, request));
    const others = this.#others(size, words, { ground: '', afterWords: '' });
    return width(this.#stages.apart(pane(size, SHORT_BRANCH) + others));
  }

  /** A format with the hole SLACK. */
  text(size: Size): Format {
    const [waiter, plain] = [this.#waiter, ownValue('others_style')];
    const words = this.#words(size, (request, columns) => this.#withSlack(request, columns));
    const styled =
      waiter &&
      words &&
      ownValue('attention_style') + clickable(words + waiter.age, waiter, this.#style.clickable);
    const others = this.#others(size, styled, {
      ground: waiter?.ground ?? plain,
      afterWords: `#[default]${plain}`,
    });
    return `${pane(size, size.details === 'long_branch' ? this.#longBranch() : SHORT_BRANCH)}${others}#[default]`;
  }

  #words({ who, request = 0 }: Size, cut: (request: Format, columns: number) => Format): Format | undefined {
    const waiter = this.#waiter;
    if (!waiter || !who) return undefined;
    return (
      waiter[who] + (request === 'all' ? waiter.request : request > 0 ? cut(waiter.request, request) : '')
    );
  }

  #others(size: Size, words: Format | undefined, styles: Record<'ground' | 'afterWords', Format>): Format {
    const { edge, separator } = this.#style;
    const edged = (text: Format) => ` ${styles.ground}${edge} ${text} `;
    const ifLimit = (text: Format) => when(ownValue('limit'), this.#stages.apart(when(LIMIT, text)));
    const tally = ifLimit(LIMIT + when(COUNTS, ` ${separator} `)) + COUNTS;
    if (words) return edged(size.hasCounts ? `${words} ${styles.afterWords}${separator} ${tally}` : words);
    if (!size.who) return when(COUNTS, edged(ownValue('top_count')));
    return when(either(COUNTS, ifLimit('1')), edged(tally));
  }

  #withSlack(request: Format, columns: number): Format {
    const cut = shorten(request, hole('REQUEST'), this.#style.ellipsis);
    return this.#stages.bind({ REQUEST: when(less(SLACK, 0), columns, plus(SLACK, columns)) }, cut);
  }

  // Names of branches differ at either end.
  #longBranch(): Format {
    const columns = hole('BRANCH');
    const ends = [first(divide(minus(columns, 1), 2), BRANCH), last(divide(columns, 2), BRANCH)];
    const text = when(less(columns, width(BRANCH)), ends.join(this.#style.ellipsis), BRANCH);
    const grown = this.#stages.bind(
      // The short branch's width counts the space before it.
      { BRANCH: minus(plus(SLACK, width(SHORT_BRANCH)), 1) },
      ` ${styledBy(ownValue('branch_style'), text)}`,
    );
    return when(ownValue('branch_is_cut'), grown, SHORT_BRANCH);
  }
}

function pane({ details }: Size, branch: Format): Format {
  if (details === 'long_branch' || details === 'short_branch') return ` ${branch}${ownValue('after_branch')}`;
  return ` ${ownValue(details ?? 'from_context')}`;
}
