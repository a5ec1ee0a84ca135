import type { AgentEvent } from './events.ts';
import type { Details } from './parts.ts';

/** What one payload of a hook or a statusLine says. */
export interface Report {
  conversation?: string;
  /** The hook's event, by the agent's own name for it. */
  hook?: string;
  /** The conversation begins, or is resumed, or is over. */
  boundary?: 'opens' | 'closes';
  /** Whether another conversation has the screen, where the agent says. */
  isBehind?: boolean;
  events: AgentEvent[];
}

export function detailsOf({ events }: Report): Details {
  return events.find((event) => event.type === 'described')?.details ?? {};
}
