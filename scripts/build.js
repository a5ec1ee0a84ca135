// Bundles the package into dist/. It has no dependencies at run time.
import { chmodSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';

// CommonJS starts faster than ES modules, and a chunk for each command keeps each start small.
const { output } = await build({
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
    minify: true,
    // Read only when an error is logged, to give its stack the places in src/.
    sourcemap: 'hidden',
    sourcemapExcludeSources: true,
  },
});
chmodSync('dist/paneline.cjs', 0o755);

await build({
  input: 'src/hooks/opencode/plugin.ts',
  platform: 'node',
  output: { file: 'dist/opencode-plugin.js' },
});

const modules = output.flatMap((chunk) => chunk.moduleIds ?? []);
const packages = new Set(modules.flatMap((id) => id.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
writeFileSync('dist/LICENSES.txt', [...packages].sort().map(licenceOf).join('\n\n'));

function licenceOf(folder) {
  const { name, license } = JSON.parse(readFileSync(join(folder, 'package.json')));
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  return `${name} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8') : ''}`;
}
