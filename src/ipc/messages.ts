import type { AgentEvent } from '../state/events.ts';
import type { State } from '../state/states.ts';

/** One delivery by the forwarder. */
export interface Message {
  /** An agent's name, `statusline`, `tmux` or `note`. */
  source: string;
  /** The sender's TMUX_PANE, which can be stale or inherited. */
  pane?: string;
  /** The agent's process, as its hook names it. 0 when the hook should have named one and did not. */
  pid?: number;
  /** The process that ran the forwarder. */
  parent?: number;
  /** From the sender's environment: whether PANELINE_DEBUG is set, and its XDG_CONFIG_HOME. */
  debug: boolean;
  configHome: string;
  at: number;
  payload: string;
}

export interface Signal {
  /** `clear` removes the pane's record. Without a state, only `tokens` is news. */
  state?: State | 'clear';
  text?: string;
  program?: string;
  cwd?: string;
  tokens?: number;
  untilLeft?: boolean;
  /** It was read from the pane's output, so its sender is whatever runs in the foreground. */
  fromOutput?: boolean;
  /** The shell at whose prompt it was typed. */
  shell?: number;
}

/** What paneline's own commands tell the service. */
export type Note =
  | { type: 'result'; pane: string; conversation?: string; event: AgentEvent }
  | { type: 'signal'; signal: Signal };
