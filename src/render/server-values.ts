// The option values that are about all agents: who waits, the counts, and a usage limit.
import type { Settings } from '../settings/table.ts';
import { encodeQueue } from '../state/round.ts';
import { isBlocked, needsUser, STATES } from '../state/states.ts';
import { byUrgency, requestOf, resetTime, type View } from '../state/view.ts';
import { printable } from '../text/paint.ts';
import { shortName } from '../text/short-name.ts';
import { type Format, variable } from '../tmux/format.ts';
import { type OptionValues, own } from '../tmux/options.ts';
import type { TmuxPane } from '../tmux/panes.ts';
import { SESSION } from './attention.ts';
import { inert, inertFormat, styleOf } from './escape.ts';
import { glyphOf, marksOf } from './glyphs.ts';

const SHORT_NAME = 14;
const SHORT_SESSION = 8;
const LIMIT_FROM_PERCENT = 80;
const LIMIT_NAMES: Record<string, string> = { five_hour: '5h', seven_day: '7d' };

/** Options that tmux fills in from a pane, since an index can have changed with no hook. */
export interface Place {
  pane: string;
  /** As last listed, so that they are filled in again once a change is noticed. */
  windowIndex: string;
  formats: Record<string, Format>;
}

export function serverValues(
  views: View[],
  tmuxPanes: ReadonlyMap<string, TmuxPane>,
  settings: Settings,
  now: number,
): { values: OptionValues; places: Place[] } {
  const waiting = views.filter(({ state }) => needsUser(state)).sort(byUrgency);
  const window = tmuxPanes.get(waiting[0]?.pane ?? '')?.window;
  // A window that is drawn and not in view is in a terminal that nobody watches.
  const isSeenThere = ({ pane }: View) => {
    const { window: own, isUncovered, isDrawn, inView } = tmuxPanes.get(pane) ?? {};
    return own === window && isUncovered && (inView || !isDrawn);
  };
  const slots = [waiting[0], waiting.find((view) => !isSeenThere(view))];
  const counts = STATES.flatMap((state) => {
    const [glyph, count] = [glyphOf(state, settings), views.filter(({ badge }) => badge === state).length];
    return glyph && count > 0 ? `${inert(glyph)}${count}` : [];
  });
  const limit = limitValues(views, now);
  const values = {
    ...Object.assign({}, ...slots.map((view, index) => slotValues(index + 1, view, settings, now))),
    ...limit,
    [own('others')]: counts.length > 0 || waiting.length > 0 || limit[own('limit')] ? '1' : '',
    [own('seen_in')]: window ?? '',
    [own('counts')]: counts.join(' '),
    [own('top_count')]: counts[0] ?? '',
    [own('queue')]: encodeQueue(waiting),
    [own('waiting')]: waiting.length > 0 ? `${waiting.length}` : '',
  };
  return {
    values,
    places: slots.flatMap((view, index) => (view ? placeOf(index + 1, view, tmuxPanes, settings) : [])),
  };
}

function slotValues(slot: number, view: View | undefined, settings: Settings, now: number): OptionValues {
  const request = view && requestOf(view, now);
  return {
    [own(`wait${slot}_pane`)]: view?.pane ?? '',
    [own(`wait${slot}_request`)]: request ? `: ${inert(request)}` : '',
    [own(`wait${slot}_since`)]: view ? `${Math.floor(Date.parse(view.since) / 1000)}` : '',
    [own(`wait${slot}_ground`)]: styleOf(
      settings[view && isBlocked(view.state) ? 'colors.blocked' : 'colors.others'],
    ),
  };
}

function placeOf(
  slot: number,
  view: View,
  tmuxPanes: ReadonlyMap<string, TmuxPane>,
  settings: Settings,
): Place {
  const { ellipsis } = marksOf(settings);
  const { windowName = '', sessionName = '', windowIndex = '' } = tmuxPanes.get(view.pane) ?? {};
  const all = [...tmuxPanes.values()];
  const shortWindow = shortName(
    windowName,
    all.map((each) => each.windowName),
    SHORT_NAME,
    ellipsis,
  );
  const shortSession = shortName(
    sessionName,
    all.map((each) => each.sessionName),
    SHORT_SESSION,
    ellipsis,
  );
  const text = (name: string) => inert(printable(name));
  const glyph = inert(glyphOf(view.badge, settings));
  const who = (session: Format, window: Format) =>
    `${glyph && `${glyph} `}${session}${variable('window_index')}:${window}`;
  const name = inertFormat(variable('window_name'));
  const formats = {
    [own(`wait${slot}_session`)]: SESSION,
    [own(`wait${slot}_who`)]: who('', name),
    [own(`wait${slot}_who_far`)]: who(`${inertFormat(variable('session_name'))}/`, name),
    [own(`wait${slot}_short`)]: who('', text(shortWindow)),
    [own(`wait${slot}_short_far`)]: who(`${text(shortSession)}/`, text(shortWindow)),
  };
  return { pane: view.pane, windowIndex, formats };
}

// Within its period a limit only fills, so the fullest report is also the newest.
function limitValues(views: View[], now: number): OptionValues {
  const [fullest] = views
    .flatMap(({ limits }) => Object.entries(limits ?? {}))
    .filter(([, { percent, resetsAt }]) => percent >= LIMIT_FROM_PERCENT && resetsAt > now)
    .sort(([, a], [, b]) => b.percent - a.percent);
  const [name = '', limit] = fullest ?? [];
  return {
    [own('limit')]: limit
      ? `${LIMIT_NAMES[name] ?? 'limit'} ${Math.floor(limit.percent)}% resets ${resetTime(limit.resetsAt, now)}`
      : '',
    [own('limit_ends')]: limit ? `${Math.floor(limit.resetsAt / 1000)}` : '0',
  };
}
