// Finds config.toml. The user's shell, the tmux server and an agent can each have their own XDG_CONFIG_HOME.
// The service lists those that it hears of, so that all processes of one server read the same files.
import { lstatSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { runtimePath } from '../ipc/runtime-files.ts';
import { configHome, recordedVariable } from '../system/paths.ts';
import { readText } from '../system/read.ts';
import { messageOf } from '../text/display.ts';

const MAX_SETTINGS_BYTES = 1 << 20;

export const configHomesFile = (): string => runtimePath('config-homes');

export function configHomes(): string[] {
  const heardOf = readText(configHomesFile())?.split('\n') ?? [];
  const homes = [recordedVariable('XDG_CONFIG_HOME') ?? '', ...heardOf, configHome()];
  return [...new Set(homes.filter((home) => home.startsWith('/')))];
}

/** Every place where the settings may be. One that the user chose comes before the default. */
export function settingsFiles(): string[] {
  const isDefault = (home: string) => Number(home === join(homedir(), '.config'));
  return configHomes()
    .sort((a, b) => isDefault(a) - isDefault(b))
    .map((home) => join(home, 'paneline', 'config.toml'));
}

/** Undefined only when it is sure that there is no such file. Throws when that cannot be told. */
export function readSettingsFile(path: string): string | undefined {
  const stats = statIfThere(path);
  if (!stats) return undefined;
  if (stats.isDirectory() || stats.isFIFO()) throw new Error('not a regular file');
  if (stats.size > MAX_SETTINGS_BYTES) throw new Error(`larger than ${MAX_SETTINGS_BYTES >> 20} MB`);
  return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
}

/** A value that changes whenever the settings may have. */
export function settingsStamp(files: string[]): string {
  return files.map(stampOf).join('');
}

function stampOf(path: string): string {
  try {
    const stats = statIfThere(path);
    return stats ? `${path} ${stats.ino} ${stats.size} ${stats.ctimeMs}` : '';
  } catch (error) {
    return messageOf(error);
  }
}

// A link that leads nowhere, as to dotfiles on a disk that is not mounted, hides settings that do exist.
function statIfThere(path: string) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats) return stats;
  if (lstatSync(path, { throwIfNoEntry: false })) throw new Error(`${path} is a link that leads nowhere`);
  statIfThere(dirname(path));
  return undefined;
}
