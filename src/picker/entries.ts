// What the picker says of each agent. The search reads the same fields that the list draws.
import { ageText, contextText, progressText, spendText } from '../render/segments.ts';
import { isBlocked } from '../state/states.ts';
import { byUrgency, type ListedView, requestOf, type View } from '../state/view.ts';
import type { PullRequest } from '../state/view-parts.ts';
import { formatAge } from '../text/display.ts';
import type { CheckoutFacts } from './checkout-facts.ts';
import { joined, type Line, type Style, styled } from './spans.ts';
import { BAD, BRIGHT, BUSY, FAINT, GOOD, PLAIN, type Signs, STATE_STYLES, WAITING } from './theme.ts';

export type Fields = ReturnType<typeof fieldsOf>;
export type FieldName = keyof Fields;

export interface Entry {
  view: ListedView;
  fields: Fields;
}

export interface Surroundings {
  places: Map<string, string>;
  checkouts: Map<string, CheckoutFacts>;
  signs: Signs;
  now: number;
}

const CHECK_STYLES = { passing: GOOD, failing: BAD, pending: WAITING };
const REVIEWS = {
  approved: styled('approved', GOOD),
  changes: styled('changes requested', BAD),
  requested: styled('review requested', WAITING),
};

/** Most urgent first. */
export function entriesOf(views: ListedView[], surroundings: Surroundings): Entry[] {
  const checkouts = views.map(({ checkout }) => checkout);
  const isShared = ({ checkout }: ListedView) =>
    !!checkout && checkouts.indexOf(checkout) !== checkouts.lastIndexOf(checkout);
  return views
    .toSorted(byUrgency)
    .map((view) => ({ view, fields: fieldsOf(view, isShared(view), surroundings) }));
}

function fieldsOf(view: ListedView, isShared: boolean, { places, checkouts, signs, now }: Surroundings) {
  const place = places.get(view.pane) ?? view.pane;
  const checkout = checkouts.get(view.checkout ?? '');
  const notes = [...notesOf(view), styled(isShared ? 'shared checkout' : '')];
  return {
    state: styled(view.badge, STATE_STYLES[view.badge]),
    age: styled(formatAge(now - Date.parse(view.since)), FAINT),
    agent: styled(view.agent, FAINT),
    place: styled(place),
    // A window is often named by its agent's label.
    label: styled(place.endsWith(` ${view.label}`) ? '' : view.label),
    repository: styled(checkout?.repository, FAINT),
    branch: styled(view.branch, FAINT),
    pr: view.pr ? pullRequestOf(view.pr, signs) : [],
    changes: checkout ? changesOf(checkout) : [],
    unpushed: styled(checkout?.unpushed ? `${signs.up}${checkout.unpushed}` : '', BUSY),
    context: styled(contextText(view), contextStyle(view.contextPercent ?? 0)),
    cost: styled(spendText(view), FAINT),
    goal: styled(view.goal, BRIGHT),
    news: newsOf(view, now),
    notes: joined(notes, styled(` ${signs.dot} `, FAINT)),
  };
}

/** What the agent wants, or else what it does or did. */
function newsOf(view: View, now: number): Line {
  const request = isBlocked(view.badge) || view.badge === 'error' ? requestOf(view, now) : '';
  if (request) return styled(request, STATE_STYLES[view.badge]);
  const progress = (progressText(view) + ageText(view)).trim();
  return styled([view.detail === view.progress ? '' : view.detail, progress].filter(Boolean).join(': '));
}

function pullRequestOf({ number, state, checks }: PullRequest, signs: Signs): Line {
  return joined([
    styled(`#${number}`, checks === 'failing' ? BAD : PLAIN),
    styled(state === 'open' ? '' : state, FAINT),
    checks ? styled(signs[checks], CHECK_STYLES[checks]) : [],
  ]);
}

function notesOf({ pr, detail }: View): Line[] {
  if (!pr || pr.state === 'merged' || pr.state === 'closed') return [];
  const failure = pr.failedCheck && `${pr.failedCheck} failed`;
  return [
    styled(pr.hasConflicts ? 'conflicts' : '', BAD),
    pr.review ? REVIEWS[pr.review] : [],
    // Until it is seen, the failure is the agent's news.
    styled(failure === detail ? '' : failure, BAD),
  ];
}

function changesOf({ added, removed }: CheckoutFacts): Line {
  return added || removed ? joined([styled(`+${added}`, GOOD), styled(`-${removed}`, BAD)]) : [];
}

// The same steps as on the bar.
function contextStyle(percent: number): Style {
  if (percent >= 85) return BAD;
  return percent >= 60 ? WAITING : FAINT;
}
