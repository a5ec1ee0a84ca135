// The plain text of each part of the bar. An empty string means that there is nothing to show.
import type { Settings } from '../settings/table.ts';
import type { View } from '../state/view.ts';
import { formatTokens } from '../text/display.ts';
import { marksOf } from './glyphs.ts';

export function summaryText({ goal, progress }: View): string {
  if (!goal || !progress) return goal ?? progress ?? '';
  return `${goal}${/[.!?…。！？]$/.test(goal) ? '' : '.'} ${progress}`;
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
