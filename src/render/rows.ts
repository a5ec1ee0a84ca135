// The two rows, as formats with two holes: ROOM, the columns that the summary has on row 1, and WIDTH,
// the columns of row 2. tmux evaluates them for each client as it draws.
//
// Row 2 has the pane in view on the left: the rest of its summary, its branch, pull request and context.
// At its edge stand the others: who waits and for what, a usage limit, and the counts.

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
  times,
  when,
  width,
} from '../tmux/format.ts';
import { ownValue, SERVICE_RUNS } from '../tmux/options.ts';
import { ATTENTION, clickable, NOW, withAttention } from './attention.ts';
import { drawable, styledBy } from './escape.ts';
import type { Stages } from './stages.ts';
import { HEAD, headWidth, restOfSummary, SUMMARY, shorten, summaryStyled } from './wrap.ts';

export interface RowStyle {
  separator: string;
  edge: string;
  ellipsis: string;
  clickable: boolean;
}

const BRANCH = ownValue('branch');
const PR = ownValue('pr');
const CONTEXT = ownValue('context');
const COUNTS = ownValue('counts');
export const LIMIT = when(less(NOW, ownValue('limit_ends')), ownValue('limit'));

// The columns in which the summary, a request and a branch can be read.
const READABLE = { summary: 48, request: 26, branch: 16 };
const SHORTEST_REQUEST = 10;

const WIDTH = hole('WIDTH');
/** The columns that the rest of the summary would take, and those that it gets before anything is added. */
const [REST, NEEDED] = [hole('REST'), hole('NEEDED')];
/** The columns that the request and the branch would take, with what goes before them. */
const [ASKED, NAMED] = [hole('ASKED'), hole('NAMED')];

// A whole name is worth less than a readable request and branch, and the counts less than a request.
const ROOMY = plus(REST, plus(least(ASKED, READABLE.request), least(NAMED, READABLE.branch)));
const TIGHT = plus(NEEDED, least(ASKED, SHORTEST_REQUEST + 2));

/** What has a fixed width, from the most to the least. The first that leaves enough columns is drawn. */
const SIZES = [
  { who: ATTENTION.who, hasDetails: true, hasCounts: true, leaves: ROOMY },
  { who: ATTENTION.shortWho, hasDetails: true, hasCounts: true, leaves: TIGHT },
  { who: ATTENTION.shortWho, hasDetails: false, hasCounts: true, leaves: TIGHT },
  { who: ATTENTION.shortWho, hasDetails: false, hasCounts: false, leaves: divide(times(NEEDED, 3), 4) },
  { who: '', hasDetails: false, hasCounts: false, leaves: 0 },
];
type Size = (typeof SIZES)[number];

export function firstRow(stages: Stages): Format {
  const head = when(less(0, HEAD), summaryStyled(first(HEAD, SUMMARY)));
  return when(SERVICE_RUNS, drawable(stages.bind({ HEAD: headWidth(stages, hole('ROOM')) }, head)));
}

export function secondRow(stages: Stages, style: RowStyle): Format {
  // Even a goal that row 1 has shown whole leaves the progress to read.
  const readable = most(minus(least(READABLE.summary, divide(WIDTH, 2)), HEAD), divide(WIDTH, 4));
  const wishes = {
    REST: minus(width(SUMMARY), HEAD),
    ASKED: when(isSet(ATTENTION.request), plus(width(ATTENTION.request), 2), 0),
    NAMED: when(isSet(BRANCH), plus(width(BRANCH), 1), 0),
    READ: readable,
  };
  const fitted = stages.bind({ NEEDED: least(REST, hole('READ')) }, largestThatFits(stages, style));
  const row = withAttention(stages, fitted, { HEAD: headWidth(stages, hole('ROOM')) }, wishes);
  return when(both(SERVICE_RUNS, either(COUNTS, ownValue('agent'))), drawable(row));
}

function largestThatFits(stages: Stages, style: RowStyle): Format {
  const left = hole('LEFT');
  return SIZES.reduceRight((smaller, size) => {
    const drawn = shareOut(stages, size, left, style);
    const fixed = pane(size, '', style) + others(size, '', { ...style, clickable: false });
    return stages.bind(
      { LEFT: minus(WIDTH, width(fixed)) },
      smaller ? when(less(left, size.leaves), smaller, drawn) : drawn,
    );
  }, '');
}

/** The branch gets what the summary and the request leave, and the request what the summary leaves, or a readable part. */
function shareOut(stages: Stages, size: Size, left: Format, style: RowStyle): Format {
  const [branch, request, spare, short] = [hole('BRANCH'), hole('REQUEST'), hole('SPARE'), hole('SHORT')];
  const cutRequest = `: ${shorten(ATTENTION.request, minus(request, 2), style.ellipsis)}`;
  const hasRequest = both(
    less(0, request),
    either(less(SHORTEST_REQUEST, request), less(ASKED, plus(request, 1))),
  );
  const row = [
    summaryStyled(restOfSummary(stages, minus(left, branch, when(hasRequest, request, 0)), style.ellipsis)),
    '#[align=right]',
    pane(size, when(less(0, branch), ` ${cutBranch(minus(branch, 1), style)}`), style),
    others(size, when(hasRequest, cutRequest), style),
  ].join('');
  const fair = least(most(READABLE.request, divide(spare, 3)), minus(spare, NEEDED));
  const withRequest = stages.bind(
    { REQUEST: size.who ? least(ASKED, most(minus(spare, REST), fair)) : 0 },
    row,
  );
  const fits = less(minus(short, 1), minus(left, NEEDED, least(ASKED, READABLE.request)));
  const branchWidth = size.hasDetails
    ? when(fits, least(NAMED, most(short, minus(left, REST, ASKED))), 0)
    : 0;
  return stages.bind(
    { SHORT: least(NAMED, READABLE.branch) },
    stages.bind({ BRANCH: branchWidth }, stages.bind({ SPARE: minus(left, branch) }, withRequest)),
  );
}

// Names of branches differ at either end.
function cutBranch(columns: Format, { ellipsis }: RowStyle): Format {
  const cut = first(divide(minus(columns, 1), 2), BRANCH) + ellipsis + last(divide(columns, 2), BRANCH);
  return styledBy(ownValue('branch_style'), when(less(columns, width(BRANCH)), cut, BRANCH));
}

function pane({ hasDetails }: Size, branch: Format, { separator }: RowStyle): Format {
  const repo = hasDetails ? branch + when(PR, ` ${PR}`) : '';
  const mayHaveRepo = hasDetails
    ? when(branch ? either(less(0, hole('BRANCH')), PR) : isSet(BRANCH), ` ${separator}`)
    : '';
  return when(ownValue('agent'), ` ${repo}${when(CONTEXT, `${mayHaveRepo} ${CONTEXT}`)}`);
}

function others({ who, hasDetails, hasCounts }: Size, request: Format, style: RowStyle): Format {
  const ground = when(ATTENTION.isBlocked, ownValue('blocked_style'), ownValue('others_style'));
  const words = `${who}${request}${hasDetails ? ATTENTION.age : ''}`;
  const waiting = `${ownValue('attention_style')}${clickable(words, style.clickable)}`;
  const then = ` #[default]${ownValue('others_style')}${style.separator} `;
  const tally = `${when(LIMIT, `${LIMIT} ${style.separator} `)}${COUNTS}`;
  const alone = hasCounts ? tally : ownValue('top_count');
  const text = who ? when(ATTENTION.exists, hasCounts ? waiting + then + tally : waiting, alone) : alone;
  return when(either(COUNTS, LIMIT), ` ${ground}${style.edge} ${text} #[default]`);
}
