import { type Evidence, rank, type State } from './states.ts';
import type { PullRequest, RateLimit } from './view-parts.ts';

/** A pane as the user sees it. With its socket, this is also the JSON of `paneline status`. */
export interface View {
  pane: string;
  agent: string;
  /** The agent's own id for the conversation in front. */
  conversation: string | null;
  state: State;
  detail: string | null;
  /** ISO 8601. */
  since: string;
  goal: string | null;
  progress: string | null;
  /** For how long it has worked on the step that `progress` names, from the first whole minute. */
  stepMinutes: number | null;
  label: string | null;
  branch: string | null;
  pr: PullRequest | null;
  contextPercent: number | null;
  /** The state whose glyph is drawn: `question` for a finished turn that asks the user something. */
  badge: State;
  evidence: Evidence;
  cwd: string | null;
  contextTokens: number | null;
  cost: number | null;
  tokens: number | null;
  limits: Record<string, RateLimit> | null;
}

/** Pane ids repeat between servers, so each agent comes with its server's socket. */
export type ViewOnServer = View & { socket: string };

/** With what the picker needs besides: a name for the checkout that an agent works in. */
export type ListedView = View & { checkout: string | null };

/** Most urgent first, then longest waiting. */
export function byUrgency(a: View, b: View): number {
  return rank(a.badge) - rank(b.badge) || Number(a.since > b.since) - Number(a.since < b.since);
}

/** What a waiting agent wants from the user, in a few words. */
export function requestOf(view: View, now: number): string {
  if (view.state === 'done') return view.detail ?? view.progress ?? '';
  if (view.state !== 'error') return view.detail ?? '';
  const spent = Object.values(view.limits ?? {}).filter(
    (limit) => limit.percent >= 100 && limit.resetsAt > now,
  );
  if (spent.length === 0) return view.detail ?? '';
  return `rate limit resets ${resetTime(Math.max(...spent.map((limit) => limit.resetsAt)), now)}`;
}

/** Local time, with the day where that is more than a day away. */
export function resetTime(time: number, now: number): string {
  const reset = new Date(time);
  const day = time - now > 86_400_000 ? `${reset.toDateString().slice(0, 3)} ` : '';
  return day + reset.toTimeString().slice(0, 5);
}
