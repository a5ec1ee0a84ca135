import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Adapter } from '../adapter.ts';
import { readHook } from './payload.ts';
import { transcript } from './transcript.ts';

// It has no oneShot: `gemini -p` saves a session and offers the model tools.
export const gemini: Adapter = {
  name: 'gemini',
  label: 'Gemini CLI',
  configDir: () => join(process.env.GEMINI_CLI_HOME || homedir(), '.gemini'),
  usageSign: 'tmp',
  wiring: {
    file: 'settings.json',
    allows: 'comments',
    timeoutUnit: 'ms',
    // Gemini waits for every hook, so none runs for an ordinary tool call.
    hooks: [
      { event: 'SessionStart', refresh: 'always' },
      { event: 'BeforeAgent', refresh: 'always' },
      { event: 'BeforeTool', matcher: 'ask_user' },
      { event: 'Notification' },
      { event: 'AfterAgent', refresh: 'always' },
      { event: 'SessionEnd' },
    ],
  },
  readHook,
  transcript,
  titles: { busy: '^(✦|⏲)  ', waiting: '^✋  ', ready: '^◇  ', lag: 1000 },
};
