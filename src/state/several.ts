// A tmux pane can hold several conversations. It shows the most urgent state, and the line of the one in front.
import type { Pane } from './pane.ts';
import { isMidTurn } from './states.ts';
import { byUrgency, type ListedView, requestOf } from './view.ts';
import { viewOf } from './view-of.ts';

/** The records of each tmux pane, by its id. */
export function byTmuxPane(panes: Pane[]): Map<string, Pane[]> {
  const groups = new Map<string, Pane[]>();
  for (const pane of panes) groups.set(pane.id, [...(groups.get(pane.id) ?? []), pane]);
  return groups;
}

/** Of those that may be on screen, the one whose turn started last. Undefined when all are behind a list. */
export function inFront(panes: Pane[]): Pane | undefined {
  return panes
    .filter(
      ({ isBehind, isAside, state, activity }) =>
        !isBehind && !activity.suspended && (!isAside || isMidTurn(state)),
    )
    .sort((a, b) => b.facts.progress.startedAt - a.facts.progress.startedAt)[0];
}

/** One view for the records of one tmux pane. */
export function viewOfAll(panes: Pane[]): ListedView | undefined {
  const views = new Map(panes.map((pane) => [pane, viewOf(pane)]));
  const [first] = [...views].sort(([, a], [, b]) => byUrgency(a, b));
  if (!first) return undefined;
  const front = inFront(panes) ?? first[0];
  const [shown = first[1], urgent] = [views.get(front), first[1]];
  const checkout = (front.evidence !== 'signal' && front.facts.checkout?.headFile) || null;
  if (shown.badge === urgent.badge) return { ...shown, checkout };
  const { state, badge, since } = urgent;
  return { ...shown, checkout, state, badge, since, detail: requestOf(urgent, Date.parse(since)) || null };
}

export function viewsOf(panes: Pane[]): ListedView[] {
  return [...byTmuxPane(panes).values()].flatMap((group) => viewOfAll(group) ?? []);
}
