// The option values that the formats read.

import type { Settings } from '../settings/table.ts';
import { encodeQueue } from '../state/round.ts';
import { needsUser, rank, STATES } from '../state/states.ts';
import { requestOf, type View } from '../state/view.ts';
import { drawableText } from '../text/clean.ts';
import { withFileNames } from '../text/prose/paths.ts';
import type { OptionValues, OwnOption } from '../tmux/options.ts';
import { own } from '../tmux/options.ts';
import { inert, styled } from './escape.ts';
import { glyphOf, marksOf } from './glyphs.ts';
import { ageText, contextText, progressText, prText, summaryText } from './segments.ts';

const BRANCH_LENGTH = 32;

const BLANK = {
  agent: '',
  rank: '',
  waits: '',
  label: '',
  tab: '',
  goal: '',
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
    goal: inert(view.goal ?? ''),
    summary: inert(summaryText(view)),
    progress: inert(withFileNames(progressText(view))),
    age: ageText(view),
    label: inert(view.label ?? ''),
    // Nothing undoes the stand-in in a window's name. A hash before a digit means nothing to tmux, and can stay.
    tab: settings['tabs.labels'] ? (view.label ?? '').replace(/#(?!\d)/g, inert) : '',
    branch: styled(settings['colors.branch'], inert(branchText(view, settings))),
    pr: styled(prStyle, inert(prText(view, settings))),
    context: styled(contextStyle(view, settings), contextText(view)),
  } satisfies typeof BLANK);
}

/** A client names the first that it does not have in view, or else the last. */
export const ATTENTION_SLOTS = [1, 2, 3, 4];

export function attentionValues(waiting: View[], settings: Settings, now: number): OptionValues {
  const slots = ATTENTION_SLOTS.flatMap((slot) => {
    const view = waiting[slot - 1];
    return Object.entries({
      [`wait${slot}_pane`]: view?.pane ?? '',
      [`wait${slot}_glyph`]: view ? inert(glyphOf(view.badge, settings)) : '',
      [`wait${slot}_request`]: view ? inert(requestOf(view, now)) : '',
      [`wait${slot}_since`]: view ? `${Math.floor(Date.parse(view.since) / 1000)}` : '',
    });
  });
  return named({
    ...Object.fromEntries(slots),
    queue: encodeQueue(waiting),
    waiting: waiting.length > 0 ? `${waiting.length}` : '',
  });
}

export function settingValues(settings: Settings): OptionValues {
  const glyphs = STATES.map((state) => [
    `glyph${rank(state) + 1}`,
    glyphOf(state, settings).replaceAll('#', '##'),
  ]);
  return named({
    ...Object.fromEntries(glyphs),
    summary_style: settings['colors.summary'] && `#[${settings['colors.summary']}]`,
    attention_style: settings['colors.attention'] && `#[${settings['colors.attention']}]`,
    clock: '%s',
  });
}

function branchText({ branch }: View, settings: Settings): string {
  const characters = [...drawableText(branch ?? '')];
  if (characters.length <= BRANCH_LENGTH) return characters.join('');
  return characters.slice(0, BRANCH_LENGTH - 1).join('') + marksOf(settings).ellipsis;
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
