import { readStatusLine } from '../../statusline/payload.ts';
import type { Adapter } from '../adapter.ts';
import { hookGroups } from '../wiring/hook-groups.ts';
import { statusLineEntry } from '../wiring/status-line-entry.ts';
import { isPrintMode } from './command-line.ts';
import { claudeConfigDir, configVariable } from './config.ts';
import { doctor } from './doctor.ts';
import { hooks } from './hooks.ts';
import { readHook } from './payload.ts';
import { sessionFiles } from './session-files.ts';
import { taskList } from './task-list.ts';
import { transcript } from './transcript.ts';

const statusLine = { channel: 'statusline', pidVariable: hooks.pidVariable, read: readStatusLine };

export const claude: Adapter = {
  name: 'claude',
  label: 'Claude Code',
  tested: '2.1.358',
  configDir: claudeConfigDir,
  configVariable,
  wiring: [{ file: 'settings.json', entries: [hookGroups('claude', hooks), statusLineEntry(statusLine)] }],
  reloadsHooks: true,
  doctor,
  process: { package: '@anthropic-ai/claude-code', runsOnce: isPrintMode },
  hooks,
  readHook,
  resume: { argument: '--resume' },
  ownsTranscript: (path, conversation) =>
    /\/projects\/[^/]+\/([^/]+)\.jsonl$/.exec(path)?.[1] === conversation,
  statusLine,
  transcript,
  sideFiles: taskList,
  sessionFiles,
  screen: { busy: /esc to interrupt|^[·✢✳✶✻✽*] \S.*…/m },
  oneShot: async () => (await import('./one-shot.ts')).oneShot,
  trialPayload: async () => (await import('./one-shot.ts')).trialPayload(),
  standIn: { folder: '.claude', load: async () => (await import('./stand-in.ts')).standIn },
};
