// The work that a tool's result leaves running. A Stop hook lists the same, so this matters where there is none.
import type { AgentEvent } from '../../state/events.ts';
import { asNumber, asText, type Fields } from '../../text/json.ts';
import { taskOf } from './payload.ts';

const WAKE_UP = 'wake-up';

export function backgroundEvents(name: unknown, input: Fields, result: Fields): AgentEvent[] {
  const started = (type: string, id: unknown): AgentEvent[] =>
    asText(id) ? [{ type: 'taskStarted', task: taskOf({ ...input, type, id }) }] : [];
  const id = asText(result.id) ?? '';
  switch (name) {
    case 'Agent':
      if (result.status === 'teammate_spawned') return started('teammate', result.teammate_id);
      return result.isAsync ? started('subagent', result.agentId) : [];
    case 'Monitor':
      return started('monitor', result.taskId);
    case 'CronCreate': {
      const loop = { id, dueAt: asNumber(result.nextFireAt), recurring: result.recurring === true };
      return id ? [{ type: 'loopStarted', loop }] : [];
    }
    case 'CronDelete':
      return [{ type: 'loopEnded', id }];
    case 'ScheduleWakeup': {
      const dueAt = asNumber(result.scheduledFor);
      return [
        dueAt ? { type: 'loopStarted', loop: { id: WAKE_UP, dueAt } } : { type: 'loopEnded', id: WAKE_UP },
      ];
    }
    default:
      return started('shell', result.backgroundTaskId);
  }
}

export function endedTask(notification: string): AgentEvent[] {
  const id = notification.match(/^<task-notification>\s*<task-id>([^<]+)/)?.[1];
  const status = notification.match(/<status>(completed|failed|killed|stopped)</)?.[1];
  return id && status
    ? [{ type: 'taskEnded', id, cancelled: status === 'killed' || status === 'stopped' }]
    : [];
}
