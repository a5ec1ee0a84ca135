import { existsSync, realpathSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { appLink, dataDir, nodeLink, packageDir } from '../system/paths.ts';
import { makePrivateDir } from '../system/write.ts';

function links(): [link: string, target: string][] {
  return [
    [appLink(), packageDir()],
    [nodeLink(), process.execPath],
  ];
}

export function outdatedLinks(): [link: string, target: string][] {
  return links().filter(([link, target]) => !existsSync(link) || realpathSync(link) !== realpathSync(target));
}

export function makeLinks(wanted = outdatedLinks()): void {
  makePrivateDir(dataDir());
  for (const [link, target] of wanted) {
    // By a rename, so that a running agent's hook never finds it missing.
    rmSync(`${link}.new`, { force: true });
    symlinkSync(target, `${link}.new`);
    renameSync(`${link}.new`, link);
  }
}
