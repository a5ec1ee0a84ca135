// The parts that events and panes are made of. They are schemas, since they are read back from the snapshot.
import * as z from 'zod/mini';
import { BLOCKED_STATES } from './states.ts';

/** Milliseconds since 1970, within what a Date can hold. */
export const Time = z.number().check(z.gte(0), z.lte(8.64e15));

/** A dialog that waits for the user. Each thread (the main one, a subagent) has at most one. */
export const Wait = z.object({
  thread: z.string(),
  kind: z.enum(BLOCKED_STATES),
  detail: z.optional(z.string()),
  /** The sender never reports the answer, so the wait ends when the user has been there and left. */
  untilLeft: z.optional(z.boolean()),
});
export type Wait = z.infer<typeof Wait>;

/** Work that outlives a turn. */
export const Task = z.object({ id: z.string(), kind: z.enum(['shell', 'subagent', 'other']) });
export type Task = z.infer<typeof Task>;

/** A pending wake-up or cron. */
export const Loop = z.object({
  id: z.string(),
  dueAt: z.optional(z.number()),
  recurring: z.optional(z.boolean()),
});
export type Loop = z.infer<typeof Loop>;

/**
 * What a session file, a title or the screen says is happening right now.
 * `ready` means that no turn runs; `shell` adds that only shells run, and `idle` that nothing does.
 */
export const LiveStatus = z.object({
  says: z.enum(['busy', 'waiting', 'ready', 'shell', 'idle']),
  kind: z.optional(z.enum(BLOCKED_STATES)),
  /** How many milliseconds it may trail the hooks. */
  lag: z.number(),
});
export type LiveStatus = z.infer<typeof LiveStatus>;

export const PullRequest = z.object({
  number: z.int(),
  state: z.enum(['open', 'draft', 'merged', 'closed']),
  checks: z.nullable(z.enum(['passing', 'failing', 'pending'])),
  url: z.string(),
});
export type PullRequest = z.infer<typeof PullRequest>;

export const Checkout = z.object({
  /** The branch, or the short commit id when HEAD is detached. */
  name: z.string(),
  detached: z.boolean(),
  /** Where it was read. */
  cwd: z.string(),
  /** The file that changes with that worktree's HEAD, and its stamp at the time. */
  headFile: z.string(),
  headStamp: z.optional(z.string()),
});
export type Checkout = z.infer<typeof Checkout>;

const RateLimit = z.object({ percent: z.number(), resetsAt: z.catch(z.number(), 0) });
export type RateLimit = z.infer<typeof RateLimit>;

/** Plain facts about a conversation, where the newest value wins. */
export const Details = z.partial(
  z.object({
    cwd: z.string(),
    transcript: z.string(),
    title: z.string(),
    cost: z.number(),
    tokens: z.number(),
    limits: z.record(z.string(), RateLimit),
  }),
);
export type Details = z.infer<typeof Details>;

/** A process in a pane. The pane's state lives only as long as it does. */
export const PaneProcess = z.object({
  /** The pane's id, such as `%3`. */
  id: z.string(),
  pid: z.number(),
  /** The start time, which tells the process from a later one with the same pid. */
  started: z.string(),
  /** The pane's own process, usually a shell. */
  panePid: z.number(),
});
export type PaneProcess = z.infer<typeof PaneProcess>;
