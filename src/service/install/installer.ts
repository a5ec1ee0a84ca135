import { formatValues } from '../../render/formats.ts';
import { settingValues } from '../../render/values.ts';
import type { Settings } from '../../settings/table.ts';
import { type Command, sequence, tmux, tryTmux } from '../../tmux/client.ts';
import { variable } from '../../tmux/format.ts';
import { bindKeys, listBindings, unbindKeys } from '../../tmux/keys.ts';
import { own, ownValue } from '../../tmux/options.ts';
import { listPanes } from '../../tmux/panes.ts';
import { closePipe, listPipes } from '../../tmux/pipes.ts';
import { isAtLeast } from '../../tmux/version.ts';
import { sendToTmux } from '../send.ts';
import { TITLE_SIGNS } from '../sources/titles.ts';
import { applyLayout, restoreBarOptions } from './bar-options.ts';
import { installHooks, removeHooks } from './tmux-hooks.ts';

/** What the service puts into tmux apart from state: formats, hooks, and the bar and keys once it is loaded. */
export class Installer {
  readonly #scripts: string;
  readonly #clickable: boolean;
  /** Without this, as with a bar wired by hand, tmux's own options and keys are left alone. */
  #loaded: boolean;

  constructor(scripts: string) {
    const [version = '', loaded] = tmux([
      'display-message',
      '-p',
      `${variable('version')} ${ownValue('loaded')}`,
    ]).split(' ');
    this.#scripts = scripts;
    this.#clickable = isAtLeast(version, 3, 4);
    this.#loaded = loaded === '1';
  }

  formatsAndHooks(settings: Settings): Command[] {
    const values = {
      ...formatValues(settings, this.#clickable),
      ...settingValues(settings),
      [own('title_signs')]: TITLE_SIGNS,
      [own('pid')]: `${process.pid}`,
    };
    return [
      ...Object.entries(values).map(([name, value]) => ['set-option', '-s', name, value]),
      ...installHooks(),
    ];
  }

  load(): void {
    this.#loaded = true;
  }

  layoutAndKeys(settings: Settings): Command[] {
    if (!this.#loaded) return [];
    return [
      ...applyLayout(settings),
      ...bindKeys(settings, this.#scripts, this.#clickable),
      // Setting an option redraws every client, even when its value stays.
      ['if-shell', '-F', ownValue('loaded'), '', sequence([['set-option', '-g', own('loaded'), '1']])],
    ];
  }
}

/** Takes out everything that paneline ever put into this server. */
export async function removeFromTmux(): Promise<void> {
  const pipes = [...listPipes()].flatMap(([pane, owner]) => (owner === 'ours' ? closePipe(pane) : []));
  await sendToTmux([...pipes, ...removeHooks(), ...unbindKeys(listBindings()), ...restoreBarOptions()]);
  const ofPanes = listPanes().flatMap(({ id, window }) => [
    ...unsetOurs(['-pq', '-t', id]),
    ['set-option', '-u', '-wq', '-t', window, own('badge')],
  ]);
  await sendToTmux([...ofPanes, ...unsetOurs(['-g']), ...unsetOurs(['-s'])]);
}

function unsetOurs(flags: string[]): Command[] {
  const names = tryTmux(['show-options', ...flags])?.match(/^@_?paneline_\w+/gm) ?? [];
  return names.map((name) => ['set-option', '-u', ...flags, name]);
}
