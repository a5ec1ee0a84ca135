import type { Fields } from '../../text/json.ts';
import type { Dialog, StandIn } from '../stand-in.ts';
import { BASELINE_TOKENS } from './transcript.ts';

const TOKENS_IN_A_PERCENT = 2600;

export const standIn: StandIn = {
  transcriptFolder: 'sessions',
  turnField: 'turn_id',
  open: ({ contextPercent }) => [
    { hook: 'SessionStart' },
    event('token_count', {
      info: {
        last_token_usage: { total_tokens: tokensAt(contextPercent) },
        model_context_window: tokensAt(100),
      },
    }),
  ],
  startTurn: (prompt) => [message('UserMessage', prompt), { hook: 'UserPromptSubmit', payload: { prompt } }],
  step: (description) => [
    event('function_call', { name: 'shell', arguments: JSON.stringify({ description }) }),
  ],
  ask: (dialog) => [
    { hook: 'command' in dialog ? 'PermissionRequest' : 'PreToolUse', payload: callOf(dialog) },
  ],
  answer: (dialog) => [{ hook: 'PostToolUse', payload: callOf(dialog) }],
  finishTurn: (reply) => [
    message('AgentMessage', reply),
    { hook: 'Stop', payload: { last_assistant_message: reply } },
  ],
  failTurn: (text) => [event('task_complete', { error: { message: text } })],
};

function tokensAt(percent: number): number {
  return BASELINE_TOKENS + percent * TOKENS_IN_A_PERCENT;
}

function event(type: string, fields: Fields) {
  return { record: { type: 'event_msg', payload: { type, ...fields } } };
}

function message(type: string, text: string) {
  return event('item_completed', { item: { type, text } });
}

function callOf(dialog: Dialog) {
  return 'command' in dialog
    ? { tool_name: 'Bash', tool_input: dialog }
    : { tool_name: 'request_user_input', tool_input: { questions: [dialog] } };
}
