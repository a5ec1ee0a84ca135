// A one-shot runs in an empty folder, without the agent's command line. If either of those chose the agent's
// account or endpoint, the one-shot would use another, so it must not run.
import { dirname, join } from 'node:path';
import { readText } from '../system/read.ts';

/** Whether one of `files`, in `folder` or above it, matches. `shared` is the config that a one-shot reads too. */
export function projectSets(pattern: RegExp, files: string[], folder: string, shared: string): boolean {
  const paths = files
    .map((file) => join(folder, file))
    .filter((path) => dirname(path) !== shared || path.includes('.local.'));
  if (paths.some((path) => pattern.test(readText(path) ?? ''))) return true;
  return dirname(folder) !== folder && projectSets(pattern, files, dirname(folder), shared);
}
