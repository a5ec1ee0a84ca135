// Bundles the package into dist/. It has no dependencies at run time.
import { chmodSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { build } from 'rolldown';
import { BUNDLED_LIST, bundledPackages } from './bundled-packages.js';
import { licencesOf } from './licences.js';

// Small files that nearly every command uses. Loading each as a chunk of its own costs more than its code does.
const COMMON =
  /src\/(?:text\/(?:json|quote|display|paint)|tmux\/(?:client|server|format|options|read-options|panes|clients|jump|target)|system\/(?:read|paths|process\/\w+)|ipc\/(?:runtime-files|servers|views)|state\/(?:states|view|round)|cli\/(?:print|input|follow|connect))\.ts$/;
// The same for the commands that list agents.
const LISTING = /src\/(?:settings\/(?:files|checked-copy)|render\/(?:segments|glyphs))\.ts$/;

// CommonJS starts faster than ES modules, and a chunk for each command keeps each start small.
const command = await build({
  input: { paneline: 'src/cli/main.ts' },
  platform: 'node',
  // jsonc-parser's main file is a UMD build, whose requires cannot be bundled.
  resolve: { mainFields: ['module', 'main'] },
  output: {
    dir: 'dist',
    format: 'cjs',
    cleanDir: true,
    dynamicImportInCjs: false,
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name].cjs',
    codeSplitting: {
      groups: [
        { name: 'common', test: COMMON },
        { name: 'listing', test: LISTING },
      ],
    },
    minify: true,
    // Read only when an error is logged, to give its stack the places in src/.
    sourcemap: 'hidden',
    sourcemapExcludeSources: true,
  },
});
chmodSync('dist/paneline.cjs', 0o755);

// An agent that loads a plugin has its code in src/hooks/NAME/extension.ts.
const extensionOf = (agent) => `src/hooks/${agent}/extension.ts`;
const plugins = await Promise.all(
  readdirSync('src/hooks')
    .filter((agent) => existsSync(extensionOf(agent)))
    .map((agent) =>
      build({ input: extensionOf(agent), platform: 'node', output: { file: `dist/${agent}-plugin.js` } }),
    ),
);

const packages = bundledPackages([command, ...plugins].flatMap(({ output }) => output));
writeFileSync('dist/LICENSES.txt', licencesOf(packages));
writeFileSync(BUNDLED_LIST, `${JSON.stringify(packages, ['name', 'version'], 2)}\n`);
