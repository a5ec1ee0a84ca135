// The parts that events and panes are made of. They are schemas, since they are read back from the snapshot.
import * as z from 'zod/mini';
import { flag, maybeFlag, maybeNumber, maybeText, number, text, time } from './scalars.ts';
import { BLOCKED_STATES } from './states.ts';
import { RateLimit } from './view-parts.ts';

const BlockedState = z.enum(BLOCKED_STATES);

/** A dialog that waits for the user. Each thread (the main one, a subagent) has at most one. */
export const Wait = z.object({
  thread: text,
  kind: BlockedState,
  detail: maybeText,
  /** The sender never reports the answer, so the wait ends when the user has been there and left. */
  untilLeft: maybeFlag,
});
export type Wait = z.infer<typeof Wait>;

/** A dialog as the screen shows it. */
export const Dialog = z.object({ kind: BlockedState, detail: maybeText });
export type Dialog = z.infer<typeof Dialog>;

/** Work that outlives a turn. */
export const Task = z.object({
  id: text,
  kind: z.enum(['shell', 'subagent', 'teammate', 'other']),
  /** A server or a watcher, which the turn does not wait for. */
  isEndless: maybeFlag,
});
export type Task = z.infer<typeof Task>;

/** How far the agent is with its own list of things to do. */
export const Checklist = z.object({ done: number, total: number, active: maybeText });
export type Checklist = z.infer<typeof Checklist>;

/** A pending wake-up or cron. */
export const Loop = z.object({
  id: text,
  dueAt: maybeNumber,
  recurring: maybeFlag,
});
export type Loop = z.infer<typeof Loop>;

/**
 * What a session file, a title or the screen says is happening right now.
 * `ready` means that no turn runs; `shell` adds that only shells run, and `idle` that nothing does.
 */
export const LiveStatus = z.object({
  says: z.enum(['busy', 'waiting', 'ready', 'shell', 'idle']),
  kind: z.optional(BlockedState),
  /** How many milliseconds it may trail the hooks. */
  lag: number,
});
export type LiveStatus = z.infer<typeof LiveStatus>;

/** A turn in a few words. */
export const PastTurn = z.object({
  startedAt: time,
  /** Missing while it runs. */
  endedAt: z.optional(time),
  /** Missing where the agent started it by itself. */
  prompt: maybeText,
  outcome: maybeText,
  ending: z.enum(['running', 'done', 'question', 'error', 'interrupted']),
});
export type PastTurn = z.infer<typeof PastTurn>;

export const Checkout = z.object({
  /** The branch, or the short commit id when HEAD is detached. */
  name: text,
  detached: flag,
  /** Where it was read. */
  cwd: text,
  /** The top of its working tree. */
  root: maybeText,
  /** The file that changes with that worktree's HEAD, and its stamp at the time. */
  headFile: text,
  headStamp: maybeText,
});
export type Checkout = z.infer<typeof Checkout>;

/** Plain facts about a conversation, where the newest value wins. */
export const Details = z.object({
  cwd: maybeText,
  transcript: maybeText,
  /** The agent's name for the model that it talks to. */
  model: maybeText,
  cost: maybeNumber,
  tokens: maybeNumber,
  limits: z.optional(z.record(text, RateLimit)),
});
export type Details = z.infer<typeof Details>;

/** A process in a pane. The pane's state lives only as long as it does. */
export const PaneProcess = z.object({
  /** The pane's id, such as `%3`. */
  id: text,
  /** Names its record in the store, since a pane can have several. */
  key: text,
  pid: number,
  /** The start time, which tells the process from a later one with the same pid. */
  started: text,
  /** The pane's own process, usually a shell. */
  panePid: number,
  /** It does one job and ends, as in print mode. */
  runsOnce: maybeFlag,
});
export type PaneProcess = z.infer<typeof PaneProcess>;
