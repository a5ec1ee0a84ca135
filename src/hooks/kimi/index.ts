import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Adapter } from '../adapter.ts';
import { hasPromptFlag } from '../common.ts';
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
  configDir: ({ KIMI_CODE_HOME, HOME } = process.env) =>
    KIMI_CODE_HOME || join(HOME || homedir(), '.kimi-code'),
  configVariable: 'KIMI_CODE_HOME',
  wiring: [hookTables('config.toml', hooks)],
  doctor: { usageSign: 'sessions' },
  process: { aliases: ['kimi-code'], package: '@moonshot-ai/kimi-code', runsOnce: hasPromptFlag },
  hooks,
  readHook,
  resume: { argument: '--session' },
  transcript,
};
