// Everything that can happen to a pane. `reduce` in pane.ts is the only code that acts on these.
import * as z from 'zod/mini';
import type { Checklist, Details, Dialog, LiveStatus, Loop, PaneProcess, Task, Wait } from './parts.ts';
import { Checkout } from './parts.ts';
import type { State } from './states.ts';
import { PullRequest } from './view-parts.ts';

/** What an agent does, and what is seen of it. */
export type AgentEvent =
  /** `automatic` marks a turn that the user did not start, such as a wake-up after background work. */
  | {
      type: 'turnStarted';
      turn?: string;
      prompt?: string;
      automatic?: boolean;
      /** Typed during a turn, it waits for that to end. */
      queues?: boolean;
    }
  /** The turn goes on after all, since another hook blocked its end. */
  | { type: 'turnResumed' }
  | { type: 'turnEnded'; turn?: string; tasks?: Task[]; loops?: Loop[] }
  | { type: 'turnFailed'; detail?: string }
  | { type: 'interrupted' }
  /** It is back at its prompt, for whatever reason. */
  | { type: 'cameToRest' }
  /** Its process does one job and ends, which its command line has not told. */
  | { type: 'foundToRunOnce' }
  | { type: 'asked'; wait: Wait }
  /** A tool is called, and this would be its dialog. */
  | { type: 'called'; dialog: Dialog }
  /** `isAtRest` says that the screen shows a prompt and no sign of work. */
  | { type: 'screenRead'; dialog?: Dialog; isAtRest?: boolean }
  /** A late reminder of a dialog, which counts only when nothing better has reported one. */
  | { type: 'reminded'; wait: Wait }
  /** With `details`, only a dialog about one of those tool calls is answered. */
  | { type: 'answered'; thread: string; details?: string[] }
  | { type: 'reviewerChosen'; automatic: boolean }
  | { type: 'taskStarted'; task: Task }
  | { type: 'taskEnded'; id: string; cancelled?: boolean }
  | { type: 'loopsChanged'; loops: Loop[] }
  | { type: 'loopStarted'; loop: Loop }
  | { type: 'loopEnded'; id: string }
  /** A program states its whole state at once. */
  | { type: 'declared'; state: State; detail?: string; untilLeft?: boolean }
  | { type: 'liveStatusRead'; liveStatus: LiveStatus | null }
  | { type: 'suspended'; suspended: boolean }
  | { type: 'visited'; left: boolean; inView: boolean; keepDone: boolean }
  /** The user has dealt with a finished or failed turn. */
  | { type: 'markedRead' }
  | { type: 'markedUnread' }
  /** The name of a check that has just failed, or none when none fails any more. */
  | { type: 'checksChanged'; failed?: string }
  /** All that the transcript has told so far is from before anyone watched. */
  | { type: 'historyRead' }
  | { type: 'tick' }
  | { type: 'described'; details: Details }
  /** `name` is the user's for the conversation, and `title` the agent's own. */
  | { type: 'named'; name?: string; title?: string }
  /** A tool call, in a few words. */
  | { type: 'stepped'; text: string }
  | { type: 'checklistChanged'; checklist?: Checklist }
  | { type: 'planApproved'; plan: string }
  /** An adapter gives the whole text. On its way into the store that becomes its gist, with `text` as the outcome. */
  | { type: 'replied'; text: string; question?: string; intent?: string; isRemark?: boolean }
  /** The agent's own account of where things stand, for a user who has been away. */
  | { type: 'recapped'; text: string }
  | { type: 'measured'; percent?: number; tokens?: number; window?: number }
  | { type: 'compacted' };

/** What a refresh has found. These come from another process, so they are checked on arrival. */
export const RefreshEvent = z.discriminatedUnion('type', [
  /** `final` marks a summary of a finished turn. */
  z.object({
    type: z.literal('summarized'),
    goal: z.string(),
    label: z.optional(z.string()),
    progress: z.string(),
    asksUser: z.boolean(),
    turn: z.optional(z.string()),
    final: z.boolean(),
  }),
  /** A call was due, and failed or could not be made. */
  z.object({ type: z.literal('unanswered') }),
  /** What stands in a conversation that has been resumed or rewound, and how its saved summary relates to that. */
  z.object({
    type: z.literal('recalled'),
    isRewind: z.boolean(),
    prompts: z.array(z.string()),
    reply: z.optional(z.string()),
    summary: z.enum(['current', 'behind', 'old', 'undone']),
  }),
  z.object({ type: z.literal('repoRead'), checkout: z.nullable(Checkout) }),
  z.object({ type: z.literal('prRead'), branch: z.string(), pr: z.nullable(PullRequest) }),
]);
export type RefreshEvent = z.infer<typeof RefreshEvent>;

/** Who is in the pane, from an agent's arrival to its end. */
export type PresenceEvent =
  /** A known program runs in the foreground, and no hook has come from it. */
  | { type: 'processFound'; process: PaneProcess; agent: string; cwd: string }
  /** A program has sent a signal. What the pane holds already stays. */
  | { type: 'signalled'; process: PaneProcess; agent: string }
  | {
      type: 'conversationOpened';
      process: PaneProcess;
      agent: string;
      conversation?: string;
      evidence: 'hooks' | 'files';
      byHand?: boolean;
      isAside?: boolean;
      job?: string;
    }
  /** Another conversation of the same process has taken the screen, or this one has. */
  | { type: 'moved'; isBehind: boolean }
  /** The agent stays, as after /clear. */
  | { type: 'conversationClosed' }
  | { type: 'hookRanBy'; pid: number }
  /** The process that the snapshot names is still there. */
  | { type: 'processConfirmed'; started: string }
  /** The outcome of a process that runs once stays, unless its pane is in view. */
  | { type: 'processEnded'; inView: boolean }
  | { type: 'gone' };

/** What the settings and the saved files add to a conversation. */
export type PrivacyEvent =
  | { type: 'workedIn'; folders: string[] }
  | { type: 'summaryRestored'; goal: string; label?: string; progress: string }
  | { type: 'summariesSwitched'; on: boolean };

export type PaneEvent = AgentEvent | RefreshEvent | PresenceEvent | PrivacyEvent;

/** `trailing` marks an event from a transcript, which can arrive after newer hooks. */
export type TimedEvent = PaneEvent & { at: number; trailing?: boolean };
