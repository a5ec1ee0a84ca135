// Everything that one process can tell the service. All of it travels through sh/forward and the inbox.
import * as z from 'zod/mini';
import { RefreshEvent } from '../state/events.ts';
import { STATES } from '../state/states.ts';
import type { Fields } from '../text/json.ts';

const kind = <Type extends string, Shape extends z.core.$ZodShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape });

/** Messages that hold only single words, so that tmux can send them with `echo`. */
export const WordMessage = z.discriminatedUnion('type', [
  /** Put the bar and the keys in place. The line in the user's tmux.conf sends this. */
  kind('load', {}),
  /** Take everything out of tmux, and end. */
  kind('unload', {}),
  /** Nothing to do. Sending any message starts a service that is down. */
  kind('wake', {}),
  /** Publish everything again, and this token with it. */
  kind('ping', { token: z.string() }),
  /** A client has come to a window, or may have left one. `how` is `tab` when it asked for no one pane. */
  kind('visit', { window: z.optional(z.string()), session: z.optional(z.string()), how: z.string() }),
  /** The user has dealt with what that pane's agent finished with. */
  kind('markRead', { pane: z.string() }),
  kind('markUnread', { pane: z.string() }),
  /** Alert by every route that the settings name. */
  kind('testAlert', {}),
  kind('titleChanged', {}),
  /** A window or a session was renamed or rearranged. */
  kind('placesChanged', {}),
  kind('barOptionsChanged', {}),
  kind('alertFailed', { route: z.string(), status: z.string() }),
]);
export type WordMessage = z.infer<typeof WordMessage>;

const Signal = z.partial(
  z.object({
    /** `clear` removes the pane's record. Without a state, only `tokens` is news. */
    state: z.enum([...STATES, 'clear']),
    text: z.string(),
    program: z.string(),
    cwd: z.string(),
    tokens: z.number(),
    untilLeft: z.boolean(),
    /** It was read from the pane's output, so its sender is whatever runs in the foreground. */
    fromOutput: z.boolean(),
    /** The shell at whose prompt it was typed. */
    shell: z.number(),
  }),
);
export type Signal = z.infer<typeof Signal>;

/** Messages that paneline's own commands send as JSON. */
export const JsonMessage = z.discriminatedUnion('type', [
  /** What a refresh has found, for the record with the key `pane`. It is dropped if that has moved on to another conversation. */
  kind('result', { pane: z.string(), conversation: z.optional(z.string()), event: RefreshEvent }),
  kind('signal', { signal: Signal }),
]);

/** An agent's own payload. `channel` names the agent or its statusLine, and so the adapter that can read it. */
export interface HookMessage {
  type: 'hook';
  channel: string;
  payload: Fields;
}

export type Message = WordMessage | z.infer<typeof JsonMessage> | HookMessage;

/** What sh/forward notes of a message's sender. */
export interface Envelope {
  at: number;
  /** Its TMUX_PANE, which can be stale or inherited. */
  pane?: string;
  /** The agent's process, as its hook names it. 0 when the hook should have named one and did not. */
  pid?: number;
  /** The process that ran the forwarder. */
  parent?: number;
  /** Whether it has PANELINE_DEBUG set. */
  debug: boolean;
  /** Its XDG_CONFIG_HOME. */
  configHome: string;
}
