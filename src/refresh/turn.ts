import type { Report } from '../state/report.ts';
import type { Entry } from '../summarize/conversation.ts';

export interface TurnEdge {
  id?: string;
  finished: boolean;
  /** The prompt that starts it, or the reply that ends it. */
  latest?: Entry;
}

/** The start or the end of a turn, if the report is one. */
export function turnOf({ events }: Report): TurnEdge | undefined {
  const edge = events.find((event) => event.type === 'turnStarted' || event.type === 'turnEnded');
  if (!edge) return undefined;
  const finished = edge.type === 'turnEnded';
  const text = finished ? events.find((event) => event.type === 'replied')?.text : edge.prompt;
  return { id: edge.turn, finished, latest: text ? { kind: finished ? 'agent' : 'user', text } : undefined };
}
