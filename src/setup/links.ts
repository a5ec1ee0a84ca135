import { lstatSync, readlinkSync, realpathSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { appLink, dataDir, nodeLink, packageDir } from '../system/paths.ts';
import { makePrivateDir, writing } from '../system/write.ts';
import { leadsTo, stableNodePath, stablePackagePath } from './stable-path.ts';

type Link = [link: string, target: string];

function links(): Link[] {
  return [
    [appLink(), stablePackagePath(packageDir())],
    [nodeLink(), stableNodePath()],
  ];
}

export function outdatedLinks(): Link[] {
  return links().filter((link) => !leadsTo(...link) || isTiedToVersion(link));
}

/** Those that work now, but would not after an upgrade that a stable path survives. */
export function versionedLinks(): Link[] {
  return links().filter(isTiedToVersion);
}

export function makeLinks(wanted = outdatedLinks()): void {
  for (const [link, target] of wanted) writing(link, () => makeLink(link, target));
}

/** The data folder is also a natural place for a clone, so nothing but a link counts as setup's. */
export function presentLinks(): string[] {
  return [appLink(), nodeLink()].flatMap((link) => [link, draftOf(link)]).filter(isLink);
}

const draftOf = (link: string) => `${link}.new`;
const isLink = (path: string) => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;

function isTiedToVersion([link, target]: Link): boolean {
  const real = realpathSync(target);
  return target !== real && isLink(link) && readlinkSync(link) === real;
}

// By a rename, so that a running agent's hook never finds it missing.
function makeLink(link: string, target: string): void {
  if (lstatSync(link, { throwIfNoEntry: false }) && !isLink(link))
    throw new Error('something other than a link is there');
  const draft = draftOf(link);
  makePrivateDir(dataDir());
  try {
    rmSync(draft, { force: true });
    symlinkSync(target, draft);
    renameSync(draft, link);
  } finally {
    rmSync(draft, { force: true });
  }
}
