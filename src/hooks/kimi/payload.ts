import type { AgentEvent } from '../../state/events.ts';
import type { Report } from '../../state/report.ts';
import { MAIN_THREAD } from '../../state/states.ts';
import { asText, type Fields, textParts } from '../../text/json.ts';
import { commonEvents, describeCall, replied, reportOf, threadOf } from '../common.ts';

export function readHook(given: Fields): Report | undefined {
  // It gives its main thread an id too.
  const payload = given.agent_id === MAIN_THREAD ? { ...given, agent_id: undefined } : given;
  const events = eventsOf(payload);
  return reportOf(payload, events && [{ type: 'named', title: asText(payload.session_title) }, ...events]);
}

function eventsOf(payload: Fields): AgentEvent[] | undefined {
  const thread = threadOf(payload);
  const detail = describeCall(payload.tool_name, payload.tool_input);
  switch (payload.hook_event_name) {
    case 'PreToolUse':
      return payload.tool_name === 'AskUserQuestion'
        ? [{ type: 'asked', wait: { thread, kind: 'question', detail } }]
        : [];
    case 'PermissionRequest':
      return [
        {
          type: 'asked',
          wait: { thread, kind: payload.tool_name === 'ExitPlanMode' ? 'plan' : 'permission', detail },
        },
      ];
    case 'PermissionResult':
    case 'PostToolUse':
    case 'PostToolUseFailure':
      return [{ type: 'answered', thread, details: [detail ?? ''] }];
    default:
      return thread === MAIN_THREAD ? turnEvents(payload) : [];
  }
}

function turnEvents(payload: Fields): AgentEvent[] | undefined {
  switch (payload.hook_event_name) {
    case 'UserPromptSubmit':
      return [{ type: 'turnStarted', prompt: asText(textParts(payload.prompt).join('\n')) }];
    case 'Stop':
      return [{ type: 'turnEnded' }, ...replied(payload.response_text)];
    case 'StopFailure':
      return [{ type: 'turnFailed', detail: asText(payload.error_message) }];
    default:
      return commonEvents(payload);
  }
}
