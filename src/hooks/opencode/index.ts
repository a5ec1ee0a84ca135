import { join } from 'node:path';
import { configHome } from '../../system/paths.ts';
import type { Adapter } from '../adapter.ts';
import { isSharedDaemon } from './command-line.ts';
import { exchangesIn, readHook } from './payload.ts';

// A TUI plugin, unlike a server plugin, runs in the right pane under `attach` and knows what is on screen.
export const opencode: Adapter = {
  name: 'opencode',
  label: 'OpenCode',
  configDir: () => join(configHome(), 'opencode'),
  usageSign: '../../.local/share/opencode/opencode.db',
  wiring: { file: 'tui.json', allows: 'comments and trailing commas', plugin: 'dist/opencode-plugin.js' },
  isSharedDaemon,
  readHook,
  exchangesIn,
  oneShot: async () => (await import('./one-shot.ts')).oneShot,
};
