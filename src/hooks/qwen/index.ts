import type { Adapter } from '../adapter.ts';
import { configFolder } from '../config-folder.ts';
import type { HookSet } from '../wiring/hook-commands.ts';
import { hookGroups } from '../wiring/hook-groups.ts';
import { runsOnce } from './command-line.ts';
import { readHook } from './payload.ts';
import { transcript } from './transcript.ts';

const hooks: HookSet = {
  events: [
    { event: 'SessionStart', refresh: 'always' },
    // It fires again after each batch of tools, which must not each start a refresh.
    { event: 'UserPromptSubmit', refresh: 'if-due' },
    { event: 'PermissionRequest' },
    // It fires once a call has been approved.
    { event: 'PreToolUse', async: true },
    { event: 'Notification', matcher: 'idle_prompt' },
    { event: 'Stop', refresh: 'always' },
    { event: 'StopFailure' },
    { event: 'SessionEnd', hasShortTimeout: true },
  ],
  inheritsPaneTmux: true,
};

// It has no oneShot: its print mode offers the model tools, whichever are excluded.
export const qwen: Adapter = {
  name: 'qwen',
  label: 'Qwen Code',
  tested: '0.24.4',
  ...configFolder('QWEN_HOME', '.qwen'),
  wiring: [{ file: 'settings.json', allows: 'comments', entries: [hookGroups('qwen', hooks)] }],
  doctor: { usageSign: 'projects' },
  process: { package: '@qwen-code/qwen-code', runsOnce },
  hooks,
  readHook,
  resume: { argument: '--resume' },
  transcript,
  // Each sign has a variation selector after it.
  titles: { busy: '^◐', waiting: '^✳[^ ]', lag: 1000 },
};
