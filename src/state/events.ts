import type { BlockedState, State } from './states.ts';

/** A dialog that waits for the user. Each thread (the main one, a subagent) has at most one. */
export interface Wait {
  thread: string;
  kind: BlockedState;
  detail?: string;
  /** The sender never reports the answer, so the wait ends when the user has been there and left. */
  untilLeft?: boolean;
}

export const MAIN_THREAD = 'main';

/** Work that outlives a turn. */
export interface Task {
  id: string;
  kind: 'shell' | 'subagent' | 'other';
}

/** A pending wake-up or cron. */
export interface Loop {
  id: string;
  dueAt?: number;
  recurring?: boolean;
}

/**
 * What a second source, such as a session file or a title, says is happening right now.
 * `ready` means that no turn runs; `shell` adds that only shells run, and `idle` that nothing does.
 */
export interface LiveStatus {
  says: 'busy' | 'waiting' | 'ready' | 'shell' | 'idle';
  kind?: BlockedState;
  /** How many milliseconds it may trail the hooks. */
  lag: number;
}

export interface PullRequest {
  number: number;
  state: 'open' | 'draft' | 'merged' | 'closed';
  checks: 'passing' | 'failing' | 'pending' | null;
  url: string;
}

export interface Checkout {
  /** The branch, or the short commit id when HEAD is detached. */
  name: string;
  detached: boolean;
  /** Where it was read, and the file that changes with that worktree's HEAD, as it was then. */
  cwd: string;
  headFile: string;
  headStamp?: string;
}

export interface RateLimit {
  percent: number;
  resetsAt: number;
}

/** Plain facts about a conversation, where the newest value wins. */
export interface Details {
  cwd?: string;
  transcript?: string;
  title?: string;
  cost?: number;
  tokens?: number;
  limits?: Record<string, RateLimit>;
}

export type AgentEvent =
  /** `automatic` marks a turn that the user did not start, such as a wake-up after background work. */
  | { type: 'turnStarted'; turn?: string; prompt?: string; automatic?: boolean }
  /** The turn goes on after all, since another hook blocked its end. */
  | { type: 'turnResumed' }
  | { type: 'turnEnded'; turn?: string; tasks?: Task[]; loops?: Loop[] }
  | { type: 'turnFailed'; detail?: string }
  | { type: 'interrupted' }
  | { type: 'asked'; wait: Wait }
  /** A late reminder of a dialog, which counts only when nothing better has reported one. */
  | { type: 'reminded'; wait: Wait }
  /** With `details`, only a dialog about one of those tool calls is answered. */
  | { type: 'answered'; thread: string; details?: string[] }
  | { type: 'reviewerChosen'; automatic: boolean }
  | { type: 'taskStarted'; task: Task }
  | { type: 'taskEnded'; id: string; cancelled?: boolean }
  | { type: 'loopsChanged'; loops: Loop[] }
  /** A program states its whole state at once. */
  | { type: 'declared'; state: State; detail?: string; untilLeft?: boolean }
  | { type: 'liveStatusRead'; liveStatus: LiveStatus | null }
  | { type: 'suspended'; suspended: boolean }
  | { type: 'visited'; left: boolean; keepDone: boolean }
  | { type: 'tick' }
  | { type: 'described'; details: Details }
  | { type: 'workedIn'; folders: string[] }
  | { type: 'replied'; text: string }
  | { type: 'recalled'; prompt?: string; reply?: string }
  | { type: 'measured'; percent?: number; tokens?: number; window?: number }
  | { type: 'compacted' }
  /** `final` marks a summary of a finished turn. */
  | { type: 'summarized'; goal: string; progress: string; asksUser: boolean; turn?: string; final: boolean }
  | { type: 'repoRead'; checkout: Checkout | null }
  | { type: 'prRead'; branch: string; pr: PullRequest | null };

/** `trailing` marks an event from a transcript, which can arrive after newer hooks. */
export type TimedEvent = AgentEvent & { at: number; trailing?: boolean };
