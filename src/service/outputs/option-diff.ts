import { findAgent } from '../../hooks/agents.ts';
import { contained } from '../../ipc/faults.ts';
import { windowBadge } from '../../render/badge.ts';
import { serverValues } from '../../render/server-values.ts';
import { BLANK_PANE_VALUES, paneValues } from '../../render/values.ts';
import { byTmuxPane, viewOfAll } from '../../state/several.ts';
import type { State } from '../../state/states.ts';
import type { View } from '../../state/view.ts';
import type { Command } from '../../tmux/client.ts';
import type { OptionValues } from '../../tmux/options.ts';
import { own } from '../../tmux/options.ts';
import type { TmuxPane } from '../../tmux/panes.ts';
import { RENAME_WINDOWS } from '../../tmux/windows.ts';
import { titleSignsOf } from '../sources/titles.ts';
import type { Store } from '../store.ts';

const SERVER = 'server';

export type TmuxPanes = ReadonlyMap<string, TmuxPane>;

/** Turns state into tmux commands. Any set option redraws every client, so only differences are sent. */
export class OptionDiff {
  readonly #store: Store;
  /** By the id of a pane or a window, and for the server. */
  readonly #published = new Map<string, OptionValues>();
  readonly #views = new Map<string, View>();
  #badgedWindows = new Set<string>();
  #placed = '';

  constructor(store: Store) {
    this.#store = store;
  }

  /** Makes the next commands look up again where the waiting agents are. */
  forgetPlaces(): void {
    this.#placed = '';
  }

  /** For when it is not known what tmux holds. */
  forgetAll(tmuxPanes: TmuxPanes): void {
    this.#published.clear();
    for (const { window } of tmuxPanes.values()) this.#badgedWindows.add(window);
    this.forgetPlaces();
  }

  /** `ids` are the panes that have changed. */
  commandsFor(ids: Iterable<string>, tmuxPanes: TmuxPanes, now: number): Command[] {
    const groups = byTmuxPane(this.#store.all());
    const ofPanes = [...ids].flatMap(
      (id) => contained(() => this.#paneCommands(id, viewOfAll(groups.get(id) ?? []))) ?? [],
    );
    return [
      ...this.#windowCommands(tmuxPanes),
      ...ofPanes,
      ...(contained(() => this.#serverCommands(tmuxPanes, now)) ?? []),
      ...(ofPanes.some((command) => command.includes(own('tab'))) ? RENAME_WINDOWS : []),
    ];
  }

  #paneCommands(id: string, view: View | undefined): Command[] {
    const values = view ? paneValues(view, this.#store.settings) : BLANK_PANE_VALUES;
    const agent = findAgent(view?.agent);
    const signs = { [own('agent_signs')]: agent ? titleSignsOf(agent) : '' };
    const commands = this.#differences(id, ['-pq', '-t', id], { ...values, ...signs });
    if (view) this.#views.set(id, view);
    if (view) return commands;
    this.#views.delete(id);
    this.#published.delete(id);
    // The same agent's next start must count as a change of title.
    return [...commands, ['set-option', '-u', '-pq', '-t', id, own('title')]];
  }

  #windowCommands(tmuxPanes: TmuxPanes): Command[] {
    const badges = new Map<string, State[]>();
    for (const { pane, badge } of this.#views.values()) {
      const window = tmuxPanes.get(pane)?.window;
      if (window) badges.set(window, [...(badges.get(window) ?? []), badge]);
    }
    const windows = new Set([...this.#badgedWindows, ...badges.keys()]);
    this.#badgedWindows = new Set(badges.keys());
    return [...windows].flatMap((window) => {
      const badge = windowBadge(badges.get(window) ?? [], this.#store.settings);
      const commands = this.#differences(window, ['-wq', '-t', window], { [own('badge')]: badge });
      if (!badges.has(window)) this.#published.delete(window);
      return commands;
    });
  }

  #serverCommands(tmuxPanes: TmuxPanes, now: number): Command[] {
    const { values, places } = serverValues([...this.#views.values()], tmuxPanes, this.#store.settings, now);
    const commands = this.#differences(SERVER, ['-s'], values);
    if (JSON.stringify(places) === this.#placed) return commands;
    this.#placed = JSON.stringify(places);
    const lookUps = places.flatMap(({ pane, formats }) =>
      Object.entries(formats).map(([name, format]) => ['set-option', '-sF', '-t', pane, name, format]),
    );
    return [...lookUps, ...commands];
  }

  #differences(scope: string, flags: string[], values: OptionValues): Command[] {
    const published = this.#published.get(scope) ?? {};
    this.#published.set(scope, { ...published, ...values });
    return Object.entries(values)
      .filter(([name, value]) => published[name] !== value)
      .map(([name, value]) =>
        // tmux finds an empty option of the server's sooner than it finds that there is none.
        value || scope === SERVER
          ? ['set-option', ...flags, name, value]
          : ['set-option', '-u', ...flags, name],
      );
  }
}
