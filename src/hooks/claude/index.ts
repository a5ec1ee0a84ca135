import { NUMBERED_YES_OR_NO, SELECT_OR_CANCEL } from '../../signals/screen.ts';
import { readStatusLine } from '../../statusline/payload.ts';
import type { Adapter } from '../adapter.ts';
import { hookGroups } from '../wiring/hook-groups.ts';
import { statusLineEntry } from '../wiring/status-line-entry.ts';
import { claudeConfigDir } from './config.ts';
import { doctor } from './doctor.ts';
import { hooks } from './hooks.ts';
import { readHook } from './payload.ts';
import { sessionFile } from './session-file.ts';
import { taskList } from './task-list.ts';
import { transcript } from './transcript.ts';

const statusLine = { channel: 'statusline', pidVariable: hooks.pidVariable, read: readStatusLine };

export const claude: Adapter = {
  name: 'claude',
  label: 'Claude Code',
  configDir: claudeConfigDir,
  wiring: [{ file: 'settings.json', entries: [hookGroups('claude', hooks), statusLineEntry(statusLine)] }],
  reloadsHooks: true,
  doctor,
  // The installer names each binary by its version, and macOS names a process after the file that a link leads to.
  process: { paneCommand: '[0-9]+[.][0-9]+[.][0-9]' },
  hooks,
  readHook,
  ownsTranscript: (path, conversation) =>
    /\/projects\/[^/]+\/([^/]+)\.jsonl$/.exec(path)?.[1] === conversation,
  statusLine,
  transcript,
  sideFiles: taskList,
  sessionFile,
  dialogs: [
    { kind: 'plan', pattern: /Would you like to proceed\?[\s\S]{0,200}^\W*[❯›●>] \d\. /m },
    { kind: 'question', pattern: SELECT_OR_CANCEL },
    { kind: 'permission', pattern: NUMBERED_YES_OR_NO },
  ],
  oneShot: async () => (await import('./one-shot.ts')).oneShot,
  trialPayload: async () => (await import('./one-shot.ts')).trialPayload(),
  standIn: {
    folder: '.claude',
    create: async (conversation) => new (await import('./stand-in.ts')).ClaudeStandIn(conversation),
  },
};
