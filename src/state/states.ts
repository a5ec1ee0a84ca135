/** Most urgent first. */
export const STATES = [
  'permission',
  'question',
  'plan',
  'error',
  'done',
  'working',
  'background',
  'loop',
  'idle',
] as const;

export type State = (typeof STATES)[number];

export const BLOCKED_STATES = ['permission', 'question', 'plan'] as const;
export type BlockedState = (typeof BLOCKED_STATES)[number];

/** The thread of the agent itself, as opposed to a subagent's. */
export const MAIN_THREAD = 'main';

/** What a state rests on, strongest first. */
export const EVIDENCE = ['hooks', 'signal', 'files', 'screen'] as const;
export type Evidence = (typeof EVIDENCE)[number];

/** Lower is more urgent. */
export function rank(state: State): number {
  return STATES.indexOf(state);
}

export function isBlocked(state: State): state is BlockedState {
  return rank(state) <= rank('plan');
}

/** A turn is under way, whether it runs or waits for an answer. */
export function isMidTurn(state: State): boolean {
  return state === 'working' || isBlocked(state);
}

export function needsUser(state: State): boolean {
  return rank(state) <= rank('done');
}

export function outranks(evidence: Evidence, other: Evidence): boolean {
  return EVIDENCE.indexOf(evidence) < EVIDENCE.indexOf(other);
}
