import type { Adapter } from '../adapter.ts';
import { hasPromptFlag } from '../common.ts';
import { configFolder } from '../config-folder.ts';
import type { HookSet } from '../wiring/hook-commands.ts';
import { hookTables } from './hook-tables.ts';
import { readHook } from './payload.ts';
import { transcript } from './transcript.ts';

const hooks: HookSet = {
  // It waits only for UserPromptSubmit, PreToolUse and Stop.
  events: [
    { event: 'SessionStart', refresh: 'always' },
    { event: 'UserPromptSubmit', refresh: 'always' },
    { event: 'PreToolUse', matcher: '^AskUserQuestion$' },
    { event: 'PermissionRequest' },
    { event: 'PermissionResult' },
    { event: 'PostToolUse', refresh: 'if-due' },
    { event: 'PostToolUseFailure' },
    { event: 'Stop', refresh: 'always' },
    { event: 'StopFailure' },
    { event: 'Interrupt' },
    { event: 'SessionEnd', hasShortTimeout: true },
  ],
  inheritsPaneTmux: true,
};

// It has no oneShot: `kimi -p` saves the conversation and fires hooks.
export const kimi: Adapter = {
  name: 'kimi',
  label: 'Kimi Code',
  tested: '2.11.1',
  ...configFolder('KIMI_CODE_HOME', '.kimi-code'),
  wiring: [hookTables('config.toml', hooks)],
  doctor: { usageSign: 'sessions' },
  process: { aliases: ['kimi-code'], package: '@moonshot-ai/kimi-code', runsOnce: hasPromptFlag },
  hooks,
  readHook,
  resume: { argument: '--session' },
  transcript,
};
