import type { Dialog, StandIn } from '../stand-in.ts';

const RESETS_IN_SECONDS = 2 * 3600;

export const standIn: StandIn = {
  transcriptFolder: 'projects/demo',
  turnField: 'prompt_id',
  open: ({ contextPercent, limitPercent }) => [
    { hook: 'SessionStart' },
    {
      statusLine: {
        context_window: { used_percentage: contextPercent },
        cost: { total_cost_usd: contextPercent / 40 },
        rate_limits: {
          five_hour: {
            used_percentage: limitPercent,
            resets_at: Math.round(Date.now() / 1000) + RESETS_IN_SECONDS,
          },
        },
      },
    },
  ],
  startTurn: (prompt) => [message('user', prompt), { hook: 'UserPromptSubmit', payload: { prompt } }],
  step: (description) => [message('assistant', [{ type: 'tool_use', name: 'Bash', input: { description } }])],
  ask: (dialog) => [{ hook: 'PermissionRequest', payload: callOf(dialog) }],
  answer: (dialog) => [{ hook: 'PostToolBatch', payload: { tool_calls: [callOf(dialog)] } }],
  finishTurn(reply, leavesBackgroundWork) {
    const tasks = leavesBackgroundWork ? [{ id: 'demo', type: 'shell' }] : [];
    return [
      message('assistant', reply),
      { hook: 'Stop', payload: { last_assistant_message: reply, background_tasks: tasks } },
    ];
  },
  failTurn: (text) => [{ hook: 'StopFailure', payload: { last_assistant_message: text } }],
};

function message(type: string, content: unknown) {
  return { record: { type, message: { content } } };
}

function callOf(dialog: Dialog) {
  return 'command' in dialog
    ? { tool_name: 'Bash', tool_input: dialog }
    : { tool_name: 'AskUserQuestion', tool_input: { questions: [dialog] } };
}
