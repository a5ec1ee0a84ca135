// Which installed packages have code in a bundle.
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';

/** The build writes the names and versions here, and the audit reads them. */
export const BUNDLED_LIST = 'dist/bundled-packages.json';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** Each package's manifest, with its `folder` and the `modules` that were taken from it. */
export function bundledPackages(chunks) {
  // Relative, so that a checkout inside some node_modules is not taken for a package.
  const paths = chunks.flatMap((chunk) => chunk.moduleIds ?? []).map((id) => relative('.', id));
  const folders = new Set(paths.flatMap((path) => folderOf(path) ?? []));
  return [...folders].sort().map((folder) => ({
    ...JSON.parse(readFileSync(join(folder, 'package.json'))),
    folder,
    modules: paths.filter((path) => folderOf(path) === folder).map((path) => relative(folder, path)),
  }));
}

function folderOf(path) {
  return path.match(PACKAGE_FOLDER)?.[0];
}
