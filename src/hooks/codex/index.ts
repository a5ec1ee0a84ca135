import type { Adapter } from '../adapter.ts';
import type { HookSet } from '../wiring/hook-commands.ts';
import { hookGroups } from '../wiring/hook-groups.ts';
import { isSharedDaemon, runsOnce } from './command-line.ts';
import { codexHome, configVariable } from './config.ts';
import { readHook } from './payload.ts';
import { threadNames } from './thread-names.ts';
import { transcript } from './transcript.ts';

const hooks: HookSet = {
  // Codex asks for trust again when a command, timeout or position changes, so keep these as they are.
  events: [
    { event: 'SessionStart' },
    { event: 'UserPromptSubmit', refresh: 'always' },
    { event: 'PreToolUse', matcher: 'request_user_input|request_user_input_async' },
    { event: 'PermissionRequest' },
    { event: 'PostToolUse', async: true, refresh: 'if-due' },
    { event: 'SubagentStart' },
    { event: 'SubagentStop' },
    { event: 'Stop', refresh: 'always' },
    { event: 'Interrupt', hasShortTimeout: true },
    { event: 'SessionEnd', hasShortTimeout: true },
  ],
};

export const codex: Adapter = {
  name: 'codex',
  label: 'Codex',
  tested: '0.177.4',
  configDir: codexHome,
  configVariable,
  wiring: [{ file: 'hooks.json', entries: [hookGroups('codex', hooks)] }],
  afterSetup:
    'Codex runs new hooks only once you trust them: accept "Hooks need review" at its next start, or use /hooks.',
  doctor: { usageSign: 'sessions' },
  process: { package: '@openai/codex', isSharedDaemon, runsOnce },
  hooks,
  readHook,
  resume: { argument: 'resume' },
  transcript,
  sideFiles: threadNames,
  // "Action Required" appears up to a second after the dialog.
  titles: {
    busy: '^(⠋|⠙|⠹|⠸|⠼|⠴|⠦|⠧|⠇|⠏) ',
    waiting: '^[[] [!.] ] Action Required',
    named: ' [|] ',
    lag: 1500,
  },
  holdsSeveral: true,
  oneShot: async () => (await import('./one-shot.ts')).oneShot,
  trialPayload: async () => (await import('./one-shot.ts')).trialPayload(),
  standIn: { folder: '.codex', load: async () => (await import('./stand-in.ts')).standIn },
};
