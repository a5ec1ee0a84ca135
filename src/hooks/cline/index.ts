import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Adapter } from '../adapter.ts';
import { screen } from './screen.ts';

// It is not wired: one daemon runs the hooks of all its panes, and none tells of a prompt or a dialog.
export const cline: Adapter = {
  name: 'cline',
  label: 'Cline',
  tested: '3.0.76',
  configDir: () => join(homedir(), '.cline'),
  wiring: [],
  doctor: { usageSign: 'data' },
  process: { isSharedDaemon: (args) => args.includes('--cline-hub-daemon') },
  screen,
};
