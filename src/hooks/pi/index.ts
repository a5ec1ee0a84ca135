import type { Adapter } from '../adapter.ts';
import { conversationIn, readPluginReport } from '../plugin/payload.ts';
import { droppedFile, importOfPlugin } from '../wiring/dropped-file.ts';
import type { AppLocation } from '../wiring/entry.ts';
import { piConfigDir } from './config.ts';

export const pi: Adapter = {
  name: 'pi',
  label: 'Pi',
  tested: '1.11.0',
  configDir: piConfigDir,
  configVariable: 'PI_CODING_AGENT_DIR',
  wiring: [droppedFile('extensions/paneline.js', loader)],
  doctor: { usageSign: 'sessions' },
  process: { package: '@earendil-works/pi-coding-agent' },
  readHook: readPluginReport,
  resume: { argument: '--session' },
  conversationIn,
  oneShot: async () => (await import('./one-shot.ts')).oneShot,
  trialPayload: async () => ({ isTrial: true }),
};

function loader(app: AppLocation): string {
  return `export default async (pi) => ${importOfPlugin('pi', app)}?.(pi);\n`;
}
