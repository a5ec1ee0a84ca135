import { configHomes, configHomesFile, settingsFiles, settingsStamp } from '../settings/files.ts';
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

  /** True once for each change. */
  hasChanged(): boolean {
    const before = this.#stamp;
    this.#stamp = settingsStamp(this.#files);
    return this.#stamp !== before;
  }
}
