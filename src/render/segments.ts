// The plain text of each part of the bar. An empty string means that there is nothing to show.
import type { Settings } from '../settings/table.ts';
import type { View } from '../state/view.ts';
import { formatAge, formatTokens } from '../text/display.ts';
import { marksOf } from './glyphs.ts';

export function summaryText(view: View): string {
  const { goal } = view;
  const progress = progressText(view);
  return [goal && (progress ? asSentence(goal) : goal), progress].filter(Boolean).join(' ') + ageText(view);
}

export function asSentence(text: string): string {
  return !text || /[.!?…。！？]$/.test(text) ? text : `${text}.`;
}

/** A first prompt is the goal too, and is shown once. */
export function progressText({ goal, progress }: View): string {
  return progress && progress !== goal ? progress : '';
}

/** With a space before it. */
export function ageText({ stepMinutes, goal, progress }: View): string {
  return stepMinutes && (goal || progress) ? ` ${formatAge(stepMinutes * 60_000)}` : '';
}

export function prText({ pr }: View, settings: Settings): string {
  if (!pr) return '';
  const state = pr.state === 'open' ? '' : pr.state;
  return [`#${pr.number}`, state, pr.checks && marksOf(settings)[pr.checks]].filter(Boolean).join(' ');
}

export function contextText({ contextPercent, contextTokens }: View): string {
  if (contextPercent !== null) return `${Math.max(1, Math.round(contextPercent))}% ctx`;
  return contextTokens === null ? '' : `${formatTokens(contextTokens)} ctx`;
}

export function spendText({ cost, tokens }: View): string {
  if (cost) return `$${cost.toFixed(2)}`;
  return tokens ? `${formatTokens(tokens)} tok` : '';
}
