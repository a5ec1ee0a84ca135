import type { Adapter } from '../adapter.ts';
import { claudeConfigDir } from './config.ts';
import { readHook } from './payload.ts';
import { sessionFile } from './session-file.ts';
import { transcript } from './transcript.ts';

export const claude: Adapter = {
  name: 'claude',
  label: 'Claude Code',
  configDir: claudeConfigDir,
  usageSign: 'projects',
  wiring: {
    file: 'settings.json',
    statusLine: true,
    // No hook holds up a tool call, and PostToolBatch covers tools that succeed, fail or are refused.
    // Interrupt is left out, since an event that a client does not know
    // opens a warning at its start, and the session file tells the same.
    hooks: [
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
      { event: 'SessionEnd' },
    ],
  },
  pidVariable: 'CLAUDE_PID',
  ownsTranscript: (path, conversation) =>
    /\/projects\/[^/]+\/([^/]+)\.jsonl$/.exec(path)?.[1] === conversation,
  readHook,
  transcript,
  sessionFile,
  oneShot: async () => (await import('./one-shot.ts')).oneShot,
};
