import type { HookSet } from '../wiring/hook-commands.ts';

export const hooks = {
  // No hook holds up a tool call, and PostToolBatch covers tools that succeed, fail or are refused.
  // Interrupt is left out, since an event that a client does not know
  // opens a warning at its start, and the session file tells the same.
  events: [
    { event: 'SessionStart', refresh: 'always' },
    { event: 'UserPromptSubmit', refresh: 'always' },
    { event: 'PermissionRequest' },
    { event: 'Notification', matcher: 'permission_prompt|elicitation_dialog', async: true },
    { event: 'Elicitation' },
    { event: 'ElicitationResult' },
    { event: 'PostToolBatch', async: true, refresh: 'if-due' },
    { event: 'SubagentStart' },
    { event: 'SubagentStop' },
    { event: 'Stop', refresh: 'always' },
    { event: 'StopFailure' },
    { event: 'SessionEnd', hasShortTimeout: true },
  ],
  pidVariable: 'CLAUDE_PID',
  inheritsPaneTmux: true,
  refreshesInAsyncHook: true,
} satisfies HookSet;
