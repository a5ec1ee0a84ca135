import type { AgentEvent } from '../../state/events.ts';
import type { Wait } from '../../state/parts.ts';
import type { Report } from '../../state/report.ts';
import { asNumber, asText, type Fields } from '../../text/json.ts';
import { loopsOf, tasksOf } from '../claude/payload.ts';
import { commonEvents, describeCall, measured, replied, reportOf, threadOf } from '../common.ts';

const DIALOGS = new Map<unknown, Wait['kind']>([
  ['ask_user_question', 'question'],
  ['exit_plan_mode', 'plan'],
]);

export function readHook(payload: Fields): Report | undefined {
  return reportOf(payload, eventsOf(payload));
}

function eventsOf(payload: Fields): AgentEvent[] | undefined {
  const [thread, turn] = [threadOf(payload), asText(payload.prompt_id)];
  const detail = describeCall(payload.tool_name, payload.tool_input);
  switch (payload.hook_event_name) {
    case 'UserPromptSubmit': {
      // `prompt` can hold the files that the typed one names, and is empty after a batch of tools.
      const prompt = asText(payload.submitted_prompt);
      if (!prompt && !payload.prompt) return [{ type: 'answered', thread }];
      return payload.agent_id ? [] : [{ type: 'turnStarted', turn, prompt, automatic: !prompt }];
    }
    case 'PermissionRequest':
      return [
        { type: 'asked', wait: { thread, kind: DIALOGS.get(payload.tool_name) ?? 'permission', detail } },
      ];
    case 'PreToolUse':
      return [{ type: 'answered', thread, details: [detail ?? ''] }];
    case 'Notification':
      return payload.notification_type === 'idle_prompt' ? [{ type: 'cameToRest' }] : [];
    case 'Stop':
      return [
        { type: 'turnEnded', turn, tasks: tasksOf(payload.background_tasks), loops: loopsOf(payload.crons) },
        ...replied(payload.last_assistant_message),
        ...measured(asNumber(payload.input_tokens), asNumber(payload.context_limit)),
      ];
    case 'StopFailure':
      return [{ type: 'turnFailed', detail: asText(payload.error_details) ?? asText(payload.error) }];
    default:
      return commonEvents(payload);
  }
}
