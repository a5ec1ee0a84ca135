import type { Adapter } from '../../hooks/adapter.ts';
import type { Envelope } from '../../ipc/messages.ts';
import type { UnmatchedHook } from '../../ipc/snapshot.ts';
import { detailsOf, type Report } from '../../state/report.ts';

/** A hook's message, as its agent's adapter has read it. */
export interface ReceivedHook {
  agent: Adapter;
  report: Report;
  envelope: Envelope;
  /** For a side question that has no record yet, the conversation that it was asked beside. */
  asideOf?: string;
}

export function unmatched({ agent, report, envelope }: ReceivedHook, reason: string): UnmatchedHook {
  return {
    agent: agent.name,
    pid: envelope.pid || undefined,
    cwd: detailsOf(report).cwd,
    reason,
    at: envelope.at,
  };
}
