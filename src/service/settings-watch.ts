import { contained } from '../ipc/faults.ts';
import { type CheckedCopy, checkedCopyFile } from '../settings/checked-copy.ts';
import { configHomes, configHomesFile, settingsFiles, settingsStamp } from '../settings/files.ts';
import { loadSettings } from '../settings/load.ts';
import { writePrivate } from '../system/write.ts';

/** Knows where the settings of this server's processes are, and when they have changed. */
export class SettingsWatch {
  readonly #homes = new Set(configHomes());
  #files: string[] = [];
  #stamp = '';

  /** Returns whether this XDG_CONFIG_HOME is new. */
  hearOf(home: string): boolean {
    if (!home.startsWith('/') || this.#homes.has(home)) return false;
    this.#homes.add(home);
    this.share();
    return true;
  }

  /** Tells the other processes where to look. */
  share(): void {
    writePrivate(configHomesFile(), [...this.#homes].join('\n'));
    this.#files = settingsFiles();
  }

  /** Also leaves a copy for commands. */
  load(): ReturnType<typeof loadSettings> {
    const stamp = settingsStamp(settingsFiles());
    const { settings, problem } = loadSettings();
    const copy: CheckedCopy = { stamp, settings };
    if (!problem) contained(() => writePrivate(checkedCopyFile(), JSON.stringify(copy)));
    return { settings, problem };
  }

  /** True once for each change. */
  hasChanged(): boolean {
    const before = this.#stamp;
    this.#stamp = settingsStamp(this.#files);
    return this.#stamp !== before;
  }
}
