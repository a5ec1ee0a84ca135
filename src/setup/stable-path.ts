// Node knows itself and the package by their real paths, which a package manager deletes when it upgrades.
import { existsSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { isAbsolute, join } from 'node:path';

/** A versioned folder, and the link that its manager moves on to the next version. */
type Alias = [versioned: RegExp, stable: string];

const HOMEBREW: Alias = [/\/Cellar\/([^/]+)\/[^/]+/, '/opt/$1'];
const SNAP: Alias = [/(\/snap\/[^/]+)\/x?\d+(?=\/)/, '$1/current'];
const FNM: Alias = [/\/node-versions\/[^/]+\/installation/, '/aliases/default'];
const MISE: Alias = [/(\/installs\/node\/\d+)\.[^/]+/, '$1'];
const PNPM: Alias = [/(?:\/node_modules)?\/\.pnpm\/[^/]+\/node_modules/, '/node_modules'];

const VERSIONED = /\d+\.\d+/;
const OF_ONE_SHELL_OR_PROJECT = /multishell|^\/run\/user\/|\/(?:node_modules|\.direnv|\.devbox|\.devenv)\//;

export function stableNodePath(real = process.execPath): string {
  const onPath = VERSIONED.test(real) ? lastingNodesOnPath(real) : [];
  return firstLeadingTo(real, [...aliasesOf(real, [HOMEBREW, SNAP, FNM, MISE]), ...onPath]);
}

// A Node manager's aliases are of no use here: each of its versions has global packages of its own.
export function stablePackagePath(real: string): string {
  return firstLeadingTo(real, aliasesOf(real, [HOMEBREW, PNPM]));
}

export function leadsTo(path: string, real: string): boolean {
  return existsSync(path) && realpathSync(path) === realpathSync(real);
}

function aliasesOf(real: string, aliases: Alias[]): string[] {
  return aliases.filter(([versioned]) => versioned.test(real)).map((alias) => real.replace(...alias));
}

// Such as a Nix profile, or /usr/local/bin with a link into an unpacked release.
function lastingNodesOnPath(real: string): string[] {
  const isTemporary = (path: string) => [tmpdir(), '/tmp'].some((dir) => path.startsWith(join(dir, '/')));
  return (process.env.PATH ?? '')
    .split(':')
    .map((dir) => join(dir, 'node'))
    .filter((path) => isAbsolute(path) && !VERSIONED.test(path) && !OF_ONE_SHELL_OR_PROJECT.test(path))
    .filter((path) => isTemporary(real) || !isTemporary(path));
}

function firstLeadingTo(real: string, candidates: string[]): string {
  return candidates.find((path) => leadsTo(path, real)) ?? real;
}
