// Badges for more than one pane: a window's, a session's, and those in tmux's own list of windows.
import type { Settings } from '../settings/table.ts';
import { rank, STATES, type State } from '../state/states.ts';
import { expand, type Format, isSet, replace, variable, when } from '../tmux/format.ts';
import { fragment, ownValue, SERVICE_RUNS } from '../tmux/options.ts';
import { drawable } from './escape.ts';
import { glyphOf } from './glyphs.ts';

const MOST_GLYPHS = 3;

/** A space and a glyph for each distinct state, most urgent first. tmux draws it as it is. */
export function windowBadge(badges: State[], settings: Settings): string {
  const glyphs = STATES.filter((state) => badges.includes(state)).map((state) => glyphOf(state, settings));
  const text = [...new Set(glyphs)].filter(Boolean).slice(0, MOST_GLYPHS).join('');
  return text && ` ${text.replaceAll('#', '##')}`;
}

/** A space and the glyph of the session's most urgent pane. */
export function sessionBadge(settings: Settings): Format {
  return STATES.filter((state) => glyphOf(state, settings)).reduceRight(
    (rest, state) =>
      when(
        `#{m:*${rank(state) + 1}*,#{W:#{P:${ownValue('rank')}}}}`,
        ` ${drawable(ownValue(`glyph${rank(state) + 1}`))}`,
        rest,
      ),
    '',
  );
}

/** For choose-tree: what tmux shows of a pane, a window or a session, with badges and goals. */
export function treeFormat(): Format {
  const goal = ownValue('goal');
  const goals = `${when(isSet(goal), `${goal}␟`)}#{P:${when(isSet(goal), `${goal}␟`)}}`;
  const after = (text: Format) => when(SERVICE_RUNS, when(isSet(text), `  ${drawable(text)}`));
  const glyph = expand(fragment('glyph'));
  const pane = `${variable('pane_current_command')}${when('pane_active', '*')}${when(glyph, ` ${glyph}`)}${after(goal)}`;
  const window = `${variable('window_name')}${variable('window_flags')}${expand(fragment('badge'))}${after(replace('␟.*', '', goals))}`;
  const session = `${variable('session_windows')} windows${when('session_attached', ' (attached)')}${expand(fragment('session_badge'))}`;
  return when('pane_format', pane, when('window_format', window, session));
}
