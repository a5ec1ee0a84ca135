import { homedir } from 'node:os';
import { dirname, join } from 'node:path';

/** The installed package. The bundle runs from its dist folder. */
export const packageDir = (): string => dirname(__dirname);

const xdg = (variable: string, fallback: string) => process.env[variable] || join(homedir(), fallback);

export const configHome = (): string => xdg('XDG_CONFIG_HOME', '.config');
export const settingsFile = (): string => join(configHome(), 'paneline', 'config.toml');
export const dataDir = (): string => join(xdg('XDG_DATA_HOME', '.local/share'), 'paneline');
export const stateDir = (): string => join(xdg('XDG_STATE_HOME', '.local/state'), 'paneline');

/** A link to the package, so that the commands in other programs' config never have to change. */
export const appLink = (): string => join(dataDir(), 'app');
export const nodeLink = (): string => join(dataDir(), 'node');

export function expandHome(path: string): string {
  return path.replace(/^~(?=\/|$)/, homedir);
}

export function abbreviateHome(path: string): string {
  return path.startsWith(`${homedir()}/`) ? `~${path.slice(homedir().length)}` : path;
}

/** One file for each running service, holding its TMUX. sh/broadcast reads them too. */
export const serversDir = (): string => join(stateDir(), 'servers');
