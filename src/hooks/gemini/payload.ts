import type { AgentEvent } from '../../state/events.ts';
import type { Report } from '../../state/report.ts';
import { MAIN_THREAD } from '../../state/states.ts';
import { asFields, asText, type Fields } from '../../text/json.ts';
import { commonEvents, describeCall, reportOf } from '../common.ts';
import { withoutFiles } from './transcript.ts';

const thread = MAIN_THREAD;

export function readHook(payload: Fields): Report | undefined {
  return reportOf(payload, eventsOf(payload));
}

function eventsOf(payload: Fields): AgentEvent[] | undefined {
  switch (payload.hook_event_name) {
    case 'BeforeAgent':
      return [{ type: 'turnStarted', prompt: asText(withoutFiles(asText(payload.prompt) ?? '')) }];
    case 'BeforeTool':
      if (payload.tool_name !== 'ask_user') return [];
      return [
        { type: 'asked', wait: { thread, kind: 'question', detail: describeCall('', payload.tool_input) } },
      ];
    case 'Notification':
      return payload.notification_type === 'ToolPermission' ? dialog(asFields(payload.details)) : [];
    case 'AfterTool':
      return [{ type: 'answered', thread }];
    case 'AfterAgent':
      // The payload's response can repeat its own tail, so the reply is taken from the transcript.
      return [
        payload.prompt_response === '[no response text]' ? { type: 'turnFailed' } : { type: 'turnEnded' },
      ];
    default:
      return commonEvents(payload);
  }
}

function dialog({ type, command, title }: Fields): AgentEvent[] {
  // BeforeTool has already told of a question, with its text.
  if (type === 'ask_user') return [];
  const kind = type === 'exit_plan_mode' ? 'plan' : 'permission';
  return [{ type: 'asked', wait: { thread, kind, detail: asText(command) ?? asText(title) } }];
}
