import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { readText } from './read.ts';

/** The installed package. The bundle runs from its dist folder. */
export const packageDir = (): string => dirname(__dirname);

// The XDG specification has a relative path count as none.
const xdg = (value: string | undefined, fallback: string) =>
  value?.startsWith('/') ? value : join(homedir(), fallback);

export const configHome = (): string => xdg(process.env.XDG_CONFIG_HOME, '.config');

/** A process that was started through setup's link knows the folder from that, whatever its environment says. */
export function dataDir(): string {
  const startedFrom = process.argv[1]?.match(/^(.*\/paneline)\/app\/dist\/paneline\.cjs$/)?.[1];
  return startedFrom ?? join(xdg(process.env.XDG_DATA_HOME, '.local/share'), 'paneline');
}

/**
 * A tmux server often lacks the variables that the user's shell sets. Setup records them here, one to a file,
 * so that every process agrees on them. The scripts in sh/ read them too.
 */
export const environmentDir = (): string => join(dataDir(), 'environment');
export const RECORDED_VARIABLES = ['PATH', 'XDG_CONFIG_HOME', 'XDG_STATE_HOME'] as const;

export function recordedVariable(name: (typeof RECORDED_VARIABLES)[number]): string | undefined {
  return readText(join(environmentDir(), name))?.replace(/\n$/, '');
}

export function stateDir(): string {
  const home = recordedVariable('XDG_STATE_HOME') ?? process.env.XDG_STATE_HOME;
  return join(xdg(home, '.local/state'), 'paneline');
}

/** A link to the package, so that the commands in other programs' config never have to change. */
export const appLink = (): string => join(dataDir(), 'app');
export const nodeLink = (): string => join(dataDir(), 'node');

export function expandHome(path: string): string {
  return path.replace(/^~(?=\/|$)/, homedir);
}

export function abbreviateHome(path: string): string {
  return path.startsWith(`${homedir()}/`) ? `~${path.slice(homedir().length)}` : path;
}

/** What `recent` lists and `resume` opens. */
export const recentDir = (): string => join(stateDir(), 'recent');

/** One file for each running service, holding its TMUX. sh/broadcast reads them too. */
export const serversDir = (): string => join(stateDir(), 'servers');
