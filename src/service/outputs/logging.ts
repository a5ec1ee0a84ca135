import { debugLog } from '../../ipc/debug-log.ts';
import { changeLog } from '../../ipc/logs.ts';
import type { TimedEvent } from '../../state/events.ts';
import type { PaneChange } from '../store.ts';

/** For the debug log. */
export function logEvent({ type }: TimedEvent, { key, before, after, cause }: PaneChange): void {
  if (after !== before)
    debugLog('event', { pane: key, type, cause, state: after?.state, turn: after?.activity.turn });
}

/** For `paneline log`. */
export function logStateChange({ before, after, cause }: PaneChange): void {
  const pane = after ?? before;
  if (!pane || (before?.state === after?.state && before?.detail === after?.detail)) return;
  changeLog.add({
    time: new Date().toISOString(),
    pane: pane.id,
    agent: pane.agent,
    from: before?.state ?? null,
    state: after?.state ?? null,
    detail: after?.detail ?? null,
    evidence: pane.evidence,
    cause,
  });
}
