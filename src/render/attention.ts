// The segment that names the agent that most needs the user, other than those in view.

import {
  bind,
  differs,
  divide,
  type Format,
  first,
  less,
  minus,
  replace,
  variable,
  when,
  width,
} from '../tmux/format.ts';
import type { WaitField } from '../tmux/options.ts';
import { CLICK_RANGE, own, ownValue } from '../tmux/options.ts';
import { forSeenPanes } from '../tmux/seen.ts';
import { inertFormat } from './escape.ts';
import { ATTENTION_SLOTS } from './values.ts';

/** Evaluated in the waiting pane. A window that tmux names by itself is only told apart by its index. */
export const PLACE_FORMATS: [WaitField, Format][] = [
  ['session', first(12, inertFormat(variable('session_name')))],
  ['session_id', variable('session_id')],
  ['window', when('automatic-rename', '#{window_index}:') + first(16, inertFormat(variable('window_name')))],
];

/** How many agents wait, apart from those in view. */
const OTHERS = minus(ownValue('waiting'), width(forSeenPanes(ownValue('waits'))));

// A percent sign would have tmux give the whole format to strftime, whose buffer is too small for it.
const delimited = (paneId: Format) => `${replace('[^0-9]', '-', paneId)}-`;

const FIRST_UNSEEN = bind('SEEN', forSeenPanes(delimited(variable('pane_id'))), (seen) =>
  ATTENTION_SLOTS.slice(0, -1).reduceRight(
    (rest, slot) => when(`#{m:*${delimited(ownValue(`wait${slot}_pane`))}*,${seen}}`, rest, slot),
    `${ATTENTION_SLOTS.length}`,
  ),
);

export interface Attention {
  exists: Format;
  request: Format;
  /** The glyph, place, age and count, around `request` or a shortened form of it. */
  full(request: Format): Format;
  /** Only the glyph and the count. */
  tiny: Format;
}

export function withAttention(clickable: boolean, body: (attention: Attention) => Format): Format {
  return bind('SLOT', FIRST_UNSEEN, (slot) => {
    const field = (name: WaitField) => ownValue(`wait${slot}_${name}`);
    const decorate = (text: Format) => {
      const styledText = `${ownValue('attention_style')}${text}#[default]`;
      return clickable ? `#[range=user|${CLICK_RANGE}${field('pane')}]${styledText}#[norange]` : styledText;
    };
    const session = when(differs(field('session_id'), variable('session_id')), `${field('session')}/`);
    const rest = when(less(1, OTHERS), ` +${minus(OTHERS, 1)}`);
    return body({
      exists: field('pane'),
      request: field('request'),
      full: (request) =>
        decorate(`${field('glyph')} ${session}${field('window')}${request}${age(field('since'))}${rest}`),
      tiny: decorate(`${field('glyph')} ${OTHERS}`),
    });
  });
}

// Seconds are left out: tmux redraws only every status-interval, so they would be wrong.
function age(since: Format): Format {
  const seconds = minus(`#{T:${own('clock')}}`, since);
  const hours = when(less(seconds, 3600), ` ${divide(seconds, 60)}m`, ` ${divide(seconds, 3600)}h`);
  return when(less(seconds, 60), '', hours);
}
