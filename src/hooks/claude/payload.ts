import type { AgentEvent } from '../../state/events.ts';
import type { Dialog, Loop, Task, Wait } from '../../state/parts.ts';
import type { Report } from '../../state/report.ts';
import { MAIN_THREAD } from '../../state/states.ts';
import { asFields, asList, asNumber, asText, type Fields } from '../../text/json.ts';
import { commonEvents, describeCall, replied, reportOf, threadOf } from '../common.ts';
import { isEndless, isEndlessMonitor } from '../endless.ts';
import { typedText } from './prompt.ts';

const DIALOGS = new Map<unknown, Wait['kind']>([
  ['AskUserQuestion', 'question'],
  ['ExitPlanMode', 'plan'],
]);
const REMINDERS = new Map<unknown, Wait['kind']>([
  ['permission_prompt', 'permission'],
  ['elicitation_dialog', 'question'],
]);

export function readHook(payload: Fields): Report | undefined {
  return reportOf(payload, eventsOf(payload));
}

function eventsOf(payload: Fields): AgentEvent[] | undefined {
  const thread = threadOf(payload);
  const turn = asText(payload.prompt_id);
  switch (payload.hook_event_name) {
    case 'UserPromptSubmit': {
      const prompt = typedText(asText(payload.prompt) ?? '');
      return [{ type: 'turnStarted', turn, prompt, automatic: !prompt, queues: true }];
    }
    case 'PermissionRequest':
      return [{ type: 'asked', wait: { thread, ...dialogOf(payload.tool_name, payload.tool_input) } }];
    case 'Elicitation':
      return [{ type: 'asked', wait: { thread, kind: 'question', detail: asText(payload.message) } }];
    case 'Notification': {
      const kind = REMINDERS.get(payload.notification_type);
      return kind && [{ type: 'reminded', wait: { thread, kind } }];
    }
    case 'ElicitationResult':
      return [{ type: 'answered', thread }];
    case 'PostToolUse':
    case 'PostToolUseFailure':
      return [answered(thread, [payload])];
    case 'PostToolBatch':
      return [answered(thread, asList(payload.tool_calls))];
    case 'Stop':
      return [
        {
          type: 'turnEnded',
          turn,
          tasks: tasksOf(payload.background_tasks),
          loops: loopsOf(payload.session_crons),
        },
        ...replied(payload.last_assistant_message),
      ];
    case 'StopFailure':
      if (thread !== MAIN_THREAD) return [{ type: 'taskEnded', id: thread }];
      return [
        { type: 'turnFailed', detail: asText(payload.last_assistant_message) ?? asText(payload.error) },
      ];
    default:
      return commonEvents(payload);
  }
}

/** The dialog that a call opens, if it has to ask. */
export function dialogOf(name: unknown, input: unknown): Dialog {
  return { kind: DIALOGS.get(name) ?? 'permission', detail: describeTool(name, input) };
}

export function describeTool(name: unknown, input: unknown): string | undefined {
  if (name !== 'ExitPlanMode') return describeCall(name, input);
  return asText(asFields(input).plan)?.match(/[^#\s].*/)?.[0];
}

// These hooks are async, so one may arrive after the next dialog has opened. It answers only its own calls.
function answered(thread: string, calls: Fields[]): AgentEvent {
  const details = calls.flatMap((call) => describeTool(call.tool_name, call.tool_input) ?? []);
  return { type: 'answered', thread, details };
}

export function tasksOf(list: unknown): Task[] {
  return asList(list)
    .filter(({ status = 'running' }) => status === 'running' || status === 'pending')
    .map(taskOf);
}

export function taskOf({ id, type, command, description }: Fields): Task {
  const task = { id: asText(id) ?? '' };
  if (type === 'subagent' || type === 'teammate') return { ...task, kind: type };
  if (type === 'monitor') return { ...task, kind: 'shell', isEndless: isEndlessMonitor(asText(description)) };
  if (type !== 'shell') return { ...task, kind: 'other' };
  return { ...task, kind: 'shell', isEndless: isEndless(asText(command), asText(description)) };
}

export function loopsOf(list: unknown): Loop[] {
  return asList(list).map((cron) => ({
    id: asText(cron.id) ?? '',
    dueAt: asNumber(cron.next_fire_at),
    recurring: cron.recurring === true,
  }));
}
