import type { Adapter } from '../adapter.ts';
import { droppedFile, importOfPlugin } from '../wiring/dropped-file.ts';
import type { AppLocation } from '../wiring/entry.ts';
import { likeOpenCode, pluginList } from './family.ts';

const version1 = likeOpenCode('opencode', ['opencode2']);

// Both versions have one command and one config folder, so both are always wired.
export const opencode: Adapter = {
  ...version1,
  label: 'OpenCode',
  tested: '2.2.5',
  wiring: [
    ...version1.wiring,
    droppedFile('plugins/paneline/tui.js', loader),
    { ...pluginList('opencode', 'cli.json', 'plugins'), isCopy: true },
  ],
};

function loader(app: AppLocation): string {
  return `const plugin = ${importOfPlugin('opencode', app)};
export default { id: 'paneline-2', setup: (context) => plugin?.setup(context) };
`;
}
