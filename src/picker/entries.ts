import { contextText, prText, spendText, summaryText } from '../render/segments.ts';
import type { Settings } from '../settings/table.ts';
import type { ListedView } from '../state/view.ts';
import { byUrgency, requestOf, type View } from '../state/view.ts';

export interface Entry {
  view: View;
  place: string;
  /** Branch, pull request, context and cost. */
  facts: string[];
  request: string;
  summary: string;
  /** Another agent works in the same checkout. */
  shared: boolean;
}

export function entriesOf(
  views: ListedView[],
  places: Map<string, string>,
  settings: Settings,
  now: number,
): Entry[] {
  const checkouts = views.map(({ checkout }) => checkout);
  const entries = views.map((view) => {
    const { pane, checkout } = view;
    return {
      view,
      place: places.get(pane) ?? pane,
      facts: [view.branch ?? '', prText(view, settings), contextText(view), spendText(view)],
      ...wordsOf(view, now),
      shared: !!checkout && checkouts.indexOf(checkout) !== checkouts.lastIndexOf(checkout),
    };
  });
  return entries.sort((a, b) => byUrgency(a.view, b.view));
}

// A question goes before the goal, so that a narrow row keeps it.
function wordsOf(view: View, now: number): Pick<Entry, 'request' | 'summary'> {
  const request = view.badge === 'done' ? '' : requestOf(view, now);
  return { request, summary: summaryText(request === view.progress ? { ...view, progress: null } : view) };
}

/** The entries that hold every word of the query, in any field. */
export function filterEntries(entries: Entry[], query: string): Entry[] {
  const words = query.toLowerCase().split(' ');
  return entries.filter(({ view, place, facts, request, summary, shared }) => {
    const text = [
      view.state,
      view.badge,
      view.agent,
      view.label,
      place,
      ...facts,
      request,
      summary,
      shared && 'shared',
    ]
      .filter(Boolean)
      .join(' ')
      .toLowerCase();
    return words.every((word) => text.includes(word));
  });
}
