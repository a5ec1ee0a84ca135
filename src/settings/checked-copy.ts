// The service's copy of the settings. It saves a command from loading the TOML parser and the schemas, which
// takes a third of a Node start.
import { runtimePath } from '../ipc/runtime-files.ts';
import { readJson } from '../system/read.ts';
import { settingsFiles, settingsStamp } from './files.ts';
import type { Settings } from './table.ts';

export interface CheckedCopy {
  /** Of the files, from before they were read. */
  stamp: string;
  settings: Settings;
}

export const checkedCopyFile = (): string => runtimePath('settings.json');

/** Undefined unless the service has read the same files, as they are now, and found no problem. */
export function checkedSettings(): Settings | undefined {
  const copy = readJson(checkedCopyFile()) as CheckedCopy | undefined;
  return copy?.stamp === settingsStamp(settingsFiles()) ? copy.settings : undefined;
}
