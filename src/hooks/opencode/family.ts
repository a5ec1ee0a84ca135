// What OpenCode 1 has in common with its forks.
import { homedir } from 'node:os';
import { join, relative } from 'node:path';
import { configHome } from '../../system/paths.ts';
import type { Adapter } from '../adapter.ts';
import { conversationIn, readPluginReport } from '../plugin/payload.ts';
import type { AppLocation } from '../wiring/entry.ts';
import { listItem } from '../wiring/list-item.ts';
import type { JsonFile } from '../wiring/wiring.ts';
import { processSigns } from './command-line.ts';

// A TUI plugin, unlike a server plugin, runs in the right pane under `attach` and knows what is on screen.
export function likeOpenCode(name: string, aliases: string[]): Omit<Adapter, 'label' | 'tested'> {
  return {
    name,
    configDir: () => join(configHome(), name),
    wiring: [pluginList(name, 'tui.json', 'plugin')],
    doctor: { usageSign: `../../.local/share/${name}/${name}.db` },
    process: processSigns(name, aliases),
    readHook: readPluginReport,
    holdsSeveral: true,
    resume: { argument: '--session', folderVariables: ['XDG_CONFIG_HOME', 'XDG_DATA_HOME'] },
    conversationIn,
    oneShot: async () => (await import('./one-shot.ts')).oneShotOf(name),
    trialPayload: async () => ({ isTrial: true }),
  };
}

export function pluginList(name: string, file: string, key: string): JsonFile {
  const entry = listItem([key], (app, folder) => `${pathFrom(folder, app)}/dist/${name}-plugin.js`);
  return { file, allows: 'comments and trailing commas', entries: [entry] };
}

// A relative path is the one portable form that both versions read. Version 2 takes {env:HOME} for a package's name.
function pathFrom(folder: string, { path, withinHome }: AppLocation): string {
  const way = relative(folder, path);
  if (!withinHome || !folder.startsWith(join(homedir(), '/'))) return path;
  return way.startsWith('../') ? way : `./${way}`;
}
