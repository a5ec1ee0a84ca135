import { homedir } from 'node:os';
import { join } from 'node:path';
import { configHome } from '../../system/paths.ts';
import type { Adapter } from '../adapter.ts';
import type { AppLocation } from '../wiring/entry.ts';
import { listItem } from '../wiring/list-item.ts';
import { isSharedDaemon, subcommandOf } from './command-line.ts';
import { conversationIn, readHook } from './payload.ts';

// A TUI plugin, unlike a server plugin, runs in the right pane under `attach` and knows what is on screen.
export const opencode: Adapter = {
  name: 'opencode',
  label: 'OpenCode',
  configDir: () => join(configHome(), 'opencode'),
  wiring: [
    { file: 'tui.json', allows: 'comments and trailing commas', entries: [listItem(['plugin'], pluginPath)] },
  ],
  doctor: { usageSign: '../../.local/share/opencode/opencode.db' },
  process: { isSharedDaemon, runsOnce: (args) => subcommandOf(args) === 'run' },
  readHook,
  holdsSeveral: true,
  conversationIn,
  oneShot: async () => (await import('./one-shot.ts')).oneShot,
  trialPayload: async () => ({ isTrial: true }),
};

function pluginPath({ path, withinHome }: AppLocation): string {
  // OpenCode pastes the variable into the JSON unescaped, and drops the whole file if that breaks it.
  const canUseVariable = withinHome && JSON.stringify(homedir()) === `"${homedir()}"`;
  return `${canUseVariable ? `{env:HOME}${withinHome}` : path}/dist/opencode-plugin.js`;
}
