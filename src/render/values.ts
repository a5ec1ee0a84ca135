// The option values that the formats read.

import type { Settings } from '../settings/table.ts';
import { needsUser, rank, STATES } from '../state/states.ts';
import type { View } from '../state/view.ts';
import { drawableText } from '../text/clean.ts';
import { withFileNames } from '../text/prose/paths.ts';
import type { OptionValues, OwnOption } from '../tmux/options.ts';
import { own } from '../tmux/options.ts';
import { inert, styled } from './escape.ts';
import { glyphOf } from './glyphs.ts';
import { ageText, asSentence, contextText, progressText, prText, summaryText } from './segments.ts';

const BLANK = {
  agent: '',
  rank: '',
  glyph: '',
  waits: '',
  label: '',
  tab: '',
  goal: '',
  goal_sentence: '',
  summary: '',
  progress: '',
  age: '',
  branch: '',
  pr: '',
  context: '',
};
export const BLANK_PANE_VALUES = named(BLANK);

export function paneValues(view: View, settings: Settings): OptionValues {
  const prStyle = settings[view.pr?.checks === 'failing' ? 'colors.pr_failing' : 'colors.pr'];
  const hasBadge = glyphOf(view.badge, settings) !== '';
  return named({
    agent: '1',
    // Counted from one, since tmux takes 0 for false.
    rank: hasBadge ? `${rank(view.badge) + 1}` : '',
    waits: needsUser(view.state) ? '1' : '',
    glyph: inert(glyphOf(view.badge, settings)),
    goal: inert(view.goal ?? ''),
    goal_sentence: inert(asSentence(view.goal ?? '')),
    summary: inert(summaryText(view)),
    progress: inert(withFileNames(progressText(view))),
    age: ageText(view),
    label: inert(view.label ?? ''),
    // Nothing undoes the stand-in in a window's name. A hash before a digit means nothing to tmux, and can stay.
    tab: settings['tabs.labels'] ? (view.label ?? '').replace(/#(?!\d)/g, inert) : '',
    branch: inert(drawableText(view.branch ?? '')),
    pr: styled(prStyle, inert(prText(view, settings))),
    context: styled(contextStyle(view, settings), contextText(view)),
  } satisfies typeof BLANK);
}

export function settingValues(settings: Settings): OptionValues {
  const glyphs = STATES.map((state) => [`glyph${rank(state) + 1}`, inert(glyphOf(state, settings))]);
  const styles = (['summary', 'branch', 'attention', 'others', 'blocked'] as const).map((part) => [
    `${part}_style`,
    settings[`colors.${part}`] && `#[${settings[`colors.${part}`]}]`,
  ]);
  return named({
    ...Object.fromEntries([...glyphs, ...styles]),
    clock: '%s',
  });
}

function contextStyle({ contextPercent }: View, settings: Settings): string {
  const percent = contextPercent ?? 0;
  if (percent >= 85) return settings['colors.context_full'];
  return settings[percent >= 60 ? 'colors.context_high' : 'colors.context'];
}

function named(values: Partial<Record<OwnOption, string>>): OptionValues {
  return Object.fromEntries(
    Object.entries(values).map(([name, value = '']) => [own(name as OwnOption), value]),
  );
}
