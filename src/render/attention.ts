// The agent that most needs the user, other than those in view. The service keeps two in slots: the most
// urgent, and the one to name in a window that shows the first.
import { DAYS_FROM_HOURS } from '../text/display.ts';
import { divide, type Format, hole, less, minus, same, variable, when, width } from '../tmux/format.ts';
import { CLICK_RANGE, own, ownValue, type WaitField } from '../tmux/options.ts';
import { IS_UNCOVERED } from '../tmux/seen.ts';
import type { Stages } from './stages.ts';

export const NOW = `#{T:${own('clock')}}`;

/** The sessions of a group have the same windows, and so count as one. */
export const SESSION = when('session_grouped', variable('session_group'), variable('session_id'));

export interface Waiter {
  pane: Format;
  /** Its glyph and place. A place in another session has that session's name too. */
  who: Format;
  shortWho: Format;
  /** With a colon before it. */
  request: Format;
  age: Format;
  ground: Format;
}

/** How many more wait, as ` +2`. */
export const MORE_WAITING = (() => {
  const count = minus(ownValue('waiting'), width(`#{P:${when(IS_UNCOVERED, ownValue('waits'))}}`), 1);
  return when(less(0, count), ` +${count}`);
})();

/** Makes a format for each way in which an agent can wait, since choosing once costs tmux the least. */
export function byWaiter(stages: Stages, formatFor: (waiter: Waiter) => Format, otherwise: Format): Format {
  const inSlot = (slot: number) => {
    const field = (name: WaitField) => ownValue(`wait${slot}_${name}`);
    const from = (distance: '' | '_far') =>
      formatFor({
        pane: field('pane'),
        who: field(`who${distance}`),
        shortWho: field(`short${distance}`),
        request: field('request'),
        age: age(stages, field('since')),
        ground: field('ground'),
      });
    const named = when(same(field('session'), SESSION), from(''), from('_far'));
    return stages.apart(when(field('pane'), named, otherwise));
  };
  return when(same(variable('window_id'), ownValue('seen_in')), inSlot(2), inSlot(1));
}

export function clickable(text: Format, { pane }: Waiter, isPossible: boolean): Format {
  return isPossible ? `#[range=user|${CLICK_RANGE}${pane}]${text}#[norange]` : text;
}

// Seconds are left out: tmux redraws only every status-interval, so they would be wrong.
function age(stages: Stages, since: Format): Format {
  const minutes = hole('AGE');
  const [hours, days] = [divide(minutes, 60), divide(minutes, 24 * 60)];
  const long = stages.apart(when(less(hours, DAYS_FROM_HOURS), ` ${hours}h`, ` ${days}d`));
  const text = when(less(0, minutes), when(less(minutes, 60), ` ${minutes}m`, long));
  return stages.apart(stages.bind({ AGE: divide(minus(NOW, since), 60) }, text));
}
