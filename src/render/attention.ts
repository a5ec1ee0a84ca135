// The agent that most needs the user, other than those in view. The service keeps two in slots: the most
// urgent, and the one to name in a window that shows the first.
import {
  differs,
  divide,
  type Format,
  hole,
  less,
  minus,
  same,
  variable,
  when,
  width,
} from '../tmux/format.ts';
import { CLICK_RANGE, own, ownValue, type WaitField } from '../tmux/options.ts';
import { IS_UNCOVERED } from '../tmux/seen.ts';
import type { Stages } from './stages.ts';

export const NOW = `#{T:${own('clock')}}`;

const field = (name: WaitField) => ownValue(`wait${hole('SLOT')}_${name}`);

/** For formats below `withAttention`. */
export const ATTENTION = {
  exists: field('pane'),
  /** Its glyph and place. A place in another session has that session's name too. */
  who: ownValue(`wait${hole('SLOT')}_who${hole('FAR')}`),
  shortWho: ownValue(`wait${hole('SLOT')}_short${hole('FAR')}`),
  request: field('request'),
  age: hole('WAITED'),
  isBlocked: field('blocked'),
};

/** How many more wait, as ` +2`. */
export const MORE_WAITING = (() => {
  const count = minus(ownValue('waiting'), width(`#{P:${when(IS_UNCOVERED, ownValue('waits'))}}`), 1);
  return when(less(0, count), ` +${count}`);
})();

/** `first` and `second` are further values for `body`, and those of `second` can use those of `first`. */
export function withAttention(
  stages: Stages,
  body: Format,
  first: Record<string, Format> = {},
  second: Record<string, Format> = {},
): Format {
  const slot = when(same(variable('window_id'), ownValue('seen_in')), 2, 1);
  const far = when(differs(field('session'), variable('session_id')), '_far');
  return stages.bind(
    { SLOT: slot, ...first },
    stages.bind({ FAR: far, WAITED: when(ATTENTION.exists, age(field('since'))), ...second }, body),
  );
}

export function clickable(text: Format, isPossible: boolean): Format {
  return isPossible ? `#[range=user|${CLICK_RANGE}${ATTENTION.exists}]${text}#[norange]` : text;
}

// Seconds are left out: tmux redraws only every status-interval, so they would be wrong.
function age(since: Format): Format {
  const seconds = minus(NOW, since);
  const hours = when(less(seconds, 3600), ` ${divide(seconds, 60)}m`, ` ${divide(seconds, 3600)}h`);
  return when(less(seconds, 60), '', hours);
}
