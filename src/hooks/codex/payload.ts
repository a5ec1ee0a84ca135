import type { AgentEvent } from '../../state/events.ts';
import type { Report } from '../../state/report.ts';
import { MAIN_THREAD } from '../../state/states.ts';
import { asText, type Fields } from '../../text/json.ts';
import { commonEvents, describeCall, replied, reportOf, threadOf } from '../common.ts';

export function readHook(payload: Fields): Report | undefined {
  return reportOf(payload, eventsOf(payload));
}

function eventsOf(payload: Fields): AgentEvent[] | undefined {
  const thread = threadOf(payload);
  const turn = asText(payload.turn_id);
  const detail = describeCall(payload.tool_name, payload.tool_input);
  switch (payload.hook_event_name) {
    case 'UserPromptSubmit':
      if (thread !== MAIN_THREAD) return [{ type: 'taskStarted', task: { id: thread, kind: 'subagent' } }];
      return [{ type: 'turnStarted', turn, prompt: asText(payload.prompt) }];
    case 'PreToolUse':
      if (!asText(payload.tool_name)?.startsWith('request_user_input')) return [];
      return [{ type: 'asked', wait: { thread, kind: 'question', detail } }];
    case 'PermissionRequest':
      return [{ type: 'asked', wait: { thread, kind: 'permission', detail } }];
    case 'PostToolUse':
      return [{ type: 'answered', thread, details: [detail ?? ''] }];
    case 'Stop':
      return [{ type: 'turnEnded', turn }, ...replied(payload.last_assistant_message)];
    default:
      return commonEvents(payload);
  }
}
