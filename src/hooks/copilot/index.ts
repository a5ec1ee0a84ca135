import type { Adapter } from '../adapter.ts';
import { hasPromptFlag } from '../common.ts';
import { configFolder } from '../config-folder.ts';
import { droppedFile } from '../wiring/dropped-file.ts';
import { type AppLocation, asShellWord } from '../wiring/entry.ts';
import { commandsFor, type HookSet } from '../wiring/hook-commands.ts';
import { statusLineEntry } from '../wiring/status-line-entry.ts';
import { readHook, readStatus } from './payload.ts';
import { transcript } from './transcript.ts';

const hooks: HookSet = {
  // permissionRequest fires before the rules that may approve a call, so it proves no dialog.
  events: [
    { event: 'sessionStart', refresh: 'always' },
    { event: 'userPromptSubmitted', refresh: 'always' },
    { event: 'notification' },
    { event: 'errorOccurred' },
    { event: 'agentStop', refresh: 'always' },
    { event: 'sessionEnd', hasShortTimeout: true },
  ],
  inheritsPaneTmux: true,
};

const statusLine = { channel: 'copilot-statusline', pidVariable: 'PPID', read: readStatus };

// It has no oneShot: it keeps its endpoint's variables from hooks, and `copilot -p` saves the conversation.
export const copilot: Adapter = {
  name: 'copilot',
  label: 'GitHub Copilot CLI',
  tested: '1.0.102',
  ...configFolder('COPILOT_HOME', '.copilot'),
  wiring: [
    droppedFile('hooks/paneline.json', hooksFile),
    { file: 'settings.json', allows: 'comments and trailing commas', entries: [statusLineEntry(statusLine)] },
  ],
  doctor: { usageSign: 'session-state' },
  process: { package: '@github/copilot', runsOnce: hasPromptFlag },
  hooks,
  readHook,
  resume: { argument: '--resume' },
  statusLine,
  transcript,
  holdsSeveral: true,
};

function hooksFile(app: AppLocation): string {
  const handlers = hooks.events.map((hook) => [
    hook.event,
    commandsFor('copilot', hooks, hook, asShellWord(app)).map(({ command, seconds }) => ({
      type: 'command',
      bash: command,
      timeoutSec: seconds,
    })),
  ]);
  return `${JSON.stringify({ version: 1, hooks: Object.fromEntries(handlers) }, null, 2)}\n`;
}
