import type { Adapter } from '../adapter.ts';
import { isSharedDaemon } from './command-line.ts';
import { codexHome } from './config.ts';
import { readHook } from './payload.ts';
import { transcript } from './transcript.ts';

export const codex: Adapter = {
  name: 'codex',
  label: 'Codex',
  configDir: codexHome,
  usageSign: 'sessions',
  wiring: {
    file: 'hooks.json',
    // Codex asks for trust again when a command, timeout or position changes, so keep these as they are.
    hooks: [
      { event: 'SessionStart' },
      { event: 'UserPromptSubmit', refresh: 'always' },
      { event: 'PreToolUse', matcher: 'request_user_input|request_user_input_async' },
      { event: 'PermissionRequest' },
      { event: 'PostToolUse', async: true, refresh: 'if-due' },
      { event: 'SubagentStart' },
      { event: 'SubagentStop' },
      { event: 'Stop', refresh: 'always' },
      { event: 'Interrupt' },
      { event: 'SessionEnd' },
    ],
  },
  afterSetup:
    'Codex runs new hooks only once you trust them: accept "Hooks need review" at its next start, or use /hooks.',
  isSharedDaemon,
  readHook,
  transcript,
  // "Action Required" appears up to a second after the dialog.
  titles: {
    busy: '^(⠋|⠙|⠹|⠸|⠼|⠴|⠦|⠧|⠇|⠏) ',
    waiting: '^[[] [!.] ] Action Required',
    named: ' [|] ',
    lag: 1500,
  },
  oneShot: async () => (await import('./one-shot.ts')).oneShot,
};
