import { fromRoot } from '../text/prose/paths.ts';
import { hasQuestion } from './activity.ts';
import { type Facts, projectRoot } from './facts.ts';
import { goalOf, labelOf, progressOf, questionOf } from './line.ts';
import type { Pane } from './pane.ts';
import type { View } from './view.ts';

export function viewOf(pane: Pane): View {
  const { facts, state } = pane;
  const shown = (text: string | undefined) => (text ? fromRoot(text, projectRoot(facts)) : null);
  return {
    pane: pane.id,
    agent: pane.agent,
    conversation: pane.conversation ?? null,
    state,
    detail: shown(pane.detail ?? questionOf(pane)),
    since: new Date(pane.since).toISOString(),
    goal: shown(goalOf(facts.topic)),
    progress: shown(progressOf(pane)),
    stepMinutes: (state === 'working' && facts.progress.minutes) || null,
    label: labelOf(pane) || null,
    branch: facts.checkout?.name ?? null,
    pr: facts.pr ?? null,
    ...contextOf(facts),
    badge: state === 'done' && hasQuestion(pane.activity) ? 'question' : state,
    evidence: pane.evidence,
    cwd: facts.cwd ?? null,
    cost: facts.cost ?? null,
    tokens: facts.tokens ?? null,
    limits: facts.limits ?? null,
  };
}

function contextOf({ context }: Facts): Pick<View, 'contextPercent' | 'contextTokens'> {
  if (!context || context.stale) return { contextPercent: null, contextTokens: null };
  const { percent, tokens, window } = context;
  // More tokens than the window holds means that the stated window, and so the percentage, is wrong.
  const overflows = tokens && window && tokens > window;
  return {
    contextPercent: (!overflows && percent) || null,
    contextTokens: (overflows || percent || !window) && tokens ? tokens : null,
  };
}
