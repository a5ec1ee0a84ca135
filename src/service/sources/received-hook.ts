import type { Adapter, Report } from '../../hooks/adapter.ts';
import type { Message } from '../../ipc/messages.ts';
import type { UnmatchedHook } from '../../ipc/snapshot.ts';

/** A hook's message, as its agent's adapter has read it. */
export interface Delivery {
  agent: Adapter;
  report: Report;
  message: Message;
}

export function cwdOf({ report }: Delivery): string | undefined {
  return report.events.find((event) => event.type === 'described')?.details.cwd;
}

export function unmatchedHookOf(delivery: Delivery, reason: string): UnmatchedHook {
  const { agent, message } = delivery;
  return { agent: agent.name, pid: message.pid || undefined, cwd: cwdOf(delivery), reason, at: message.at };
}
