import type { AgentEvent } from '../../state/events.ts';
import type { Report } from '../../state/report.ts';
import { MAIN_THREAD } from '../../state/states.ts';
import { readStatusLine } from '../../statusline/payload.ts';
import { asText, type Fields } from '../../text/json.ts';
import { typedText } from './transcript.ts';

/** Most payloads do not name their event, but each has a field that no other has. */
const EVENT_BY_FIELD = Object.entries({
  notification_type: 'notification',
  errorContext: 'errorOccurred',
  stopReason: 'agentStop',
  prompt: 'userPromptSubmitted',
  source: 'sessionStart',
  reason: 'sessionEnd',
});

export function readHook(payload: Fields): Report | undefined {
  const conversation = asText(payload.sessionId);
  const hook = EVENT_BY_FIELD.find(([field]) => field in payload)?.[1];
  // A subagent fires the hooks of a conversation, under an id of its own. Its dialogs are in its parent's transcript.
  if (!conversation || !hook || payload.parentAgentId) return undefined;
  const details = { cwd: asText(payload.cwd), transcript: asText(payload.transcriptPath) };
  return {
    conversation,
    hook,
    boundary: hook === 'sessionStart' ? 'opens' : hook === 'sessionEnd' ? 'closes' : undefined,
    events: [{ type: 'described', details }, ...eventsOf(hook, payload)],
  };
}

// An error may be retried, and only the transcript says that it has ended the turn.
function eventsOf(hook: string, { prompt: text, notification_type, message }: Fields): AgentEvent[] {
  const prompt = typedText(text);
  if (hook === 'userPromptSubmitted') return [{ type: 'turnStarted', prompt, automatic: !prompt }];
  if (hook === 'agentStop') return [{ type: 'turnEnded' }];
  if (notification_type === 'permission_prompt')
    return [{ type: 'reminded', wait: { thread: MAIN_THREAD, kind: 'permission', detail: asText(message) } }];
  return notification_type === 'elicitation_dialog'
    ? [{ type: 'reminded', wait: { thread: MAIN_THREAD, kind: 'question' } }]
    : [];
}

/** It is about the conversation on screen, and so is the only sign of /new. */
export function readStatus(payload: Fields): Report | undefined {
  const folder = asText(payload.transcript_path);
  const report = readStatusLine({ ...payload, transcript_path: folder && `${folder}/events.jsonl` });
  return report && { ...report, isBehind: false };
}
