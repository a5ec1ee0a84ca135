// The option values that the formats read.

import type { Settings } from '../settings/table.ts';
import { needsUser, rank, STATES } from '../state/states.ts';
import type { View } from '../state/view.ts';
import { drawableText } from '../text/clean.ts';
import { withFileNames } from '../text/prose/paths.ts';
import { shortName } from '../text/short-name.ts';
import type { OptionValues, OwnOption } from '../tmux/options.ts';
import { own } from '../tmux/options.ts';
import { inert, styled, styleOf } from './escape.ts';
import { glyphOf, marksOf } from './glyphs.ts';
import { ageText, asSentence, contextText, progressText, prText, summaryText } from './segments.ts';

const SHORT_BRANCH = 15;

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
  short_branch: '',
  branch_is_cut: '',
  after_branch: '',
  from_pr: '',
  from_context: '',
  pr: '',
  context: '',
};
export const BLANK_PANE_VALUES = named(BLANK);

export function paneValues(view: View, settings: Settings): OptionValues {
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
    ...detailValues(view, settings),
  } satisfies typeof BLANK);
}

// Each part that row 2 draws has its styles, and a space before it.
function detailValues(view: View, settings: Settings) {
  const { separator, ellipsis } = marksOf(settings);
  const branch = inert(drawableText(view.branch ?? ''));
  const short = shortName(branch, [], SHORT_BRANCH, ellipsis);
  const prStyle = settings[view.pr?.checks === 'failing' ? 'colors.pr_failing' : 'colors.pr'];
  const pr = styled(prStyle, inert(prText(view, settings)));
  const context = styled(contextStyle(view, settings), contextText(view));
  const fromContext = context && ` ${context}`;
  const afterRepo = context && ` ${separator}${fromContext}`;
  const fromPr = pr ? ` ${pr}${afterRepo}` : fromContext;
  return {
    ...{ branch, pr, context },
    short_branch: branch && ` ${styled(settings['colors.branch'], short)}`,
    branch_is_cut: short === branch ? '' : '1',
    after_branch: branch && !pr ? afterRepo : fromPr,
    from_pr: fromPr,
    from_context: fromContext,
  };
}

export function settingValues(settings: Settings): OptionValues {
  const glyphs = STATES.map((state) => [`glyph${rank(state) + 1}`, inert(glyphOf(state, settings))]);
  const styles = (['summary', 'branch', 'attention', 'others'] as const).map((part) => [
    `${part}_style`,
    styleOf(settings[`colors.${part}`]),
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
