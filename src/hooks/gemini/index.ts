import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Adapter } from '../adapter.ts';
import { hasPromptFlag } from '../common.ts';
import type { HookSet } from '../wiring/hook-commands.ts';
import { hookGroups } from '../wiring/hook-groups.ts';
import { readHook } from './payload.ts';
import { transcript } from './transcript.ts';

const hooks: HookSet = {
  // Gemini waits for every hook, so none runs for an ordinary tool call.
  events: [
    { event: 'SessionStart', refresh: 'always' },
    { event: 'BeforeAgent', refresh: 'always' },
    { event: 'BeforeTool', matcher: 'ask_user' },
    { event: 'Notification' },
    { event: 'AfterAgent', refresh: 'always' },
    { event: 'SessionEnd', hasShortTimeout: true },
  ],
};

// It has no oneShot: `gemini -p` saves a session and offers the model tools.
export const gemini: Adapter = {
  name: 'gemini',
  label: 'Gemini CLI',
  tested: '0.72.0',
  configDir: () => join(process.env.GEMINI_CLI_HOME || homedir(), '.gemini'),
  wiring: [
    {
      file: 'settings.json',
      allows: 'comments',
      entries: [hookGroups('gemini', hooks, { timeoutUnit: 'ms' })],
    },
  ],
  doctor: { usageSign: 'tmp' },
  process: { package: '@google/gemini-cli', runsOnce: hasPromptFlag },
  hooks,
  readHook,
  resume: { argument: '--resume', folderVariables: ['GEMINI_CLI_HOME'] },
  transcript,
  titles: { busy: '^(✦|⏲)  ', waiting: '^✋  ', ready: '^◇  ', lag: 1000 },
  standIn: { folder: '.gemini', load: async () => (await import('./stand-in.ts')).standIn },
};
