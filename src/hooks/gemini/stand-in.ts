import { randomUUID } from 'node:crypto';
import type { Fields } from '../../text/json.ts';
import type { StandIn } from '../stand-in.ts';
import { WINDOW } from './transcript.ts';

export const standIn: StandIn = {
  transcriptFolder: 'tmp/demo/chats',
  open: ({ contextPercent }) => [
    { hook: 'SessionStart' },
    message('gemini', { tokens: { input: Math.round((WINDOW * contextPercent) / 100) } }),
  ],
  startTurn: (prompt) => [message('user', { content: prompt }), { hook: 'BeforeAgent', payload: { prompt } }],
  step: (description) => [
    message('gemini', { toolCalls: [{ name: 'run_shell_command', args: { description } }] }),
  ],
  ask: (dialog) => [
    'command' in dialog
      ? { hook: 'Notification', payload: { notification_type: 'ToolPermission', details: dialog } }
      : { hook: 'BeforeTool', payload: { tool_name: 'ask_user', tool_input: { questions: [dialog] } } },
  ],
  answer: () => [message('user', { content: [{ functionResponse: {} }] })],
  finishTurn: (reply) => [message('gemini', { content: reply }), { hook: 'AfterAgent' }],
  failTurn: (text) => [message('error', { content: `[API Error: ${JSON.stringify({ message: text })}]` })],
};

function message(type: string, fields: Fields) {
  return { record: { id: randomUUID(), type, ...fields } };
}
