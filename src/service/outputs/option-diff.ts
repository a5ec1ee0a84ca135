import { contained } from '../../ipc/faults.ts';
import { PLACE_FORMATS } from '../../render/attention.ts';
import { ATTENTION_SLOTS, attentionValues, BLANK_PANE_VALUES, paneValues } from '../../render/values.ts';
import type { Pane } from '../../state/pane.ts';
import { byTmuxPane, viewOfAll } from '../../state/several.ts';
import { needsUser } from '../../state/states.ts';
import { byUrgency } from '../../state/view.ts';
import type { Command } from '../../tmux/client.ts';
import type { OptionValues } from '../../tmux/options.ts';
import { own } from '../../tmux/options.ts';
import { RENAME_WINDOWS } from '../../tmux/windows.ts';
import type { Store } from '../store.ts';

const GLOBAL = 'global';

/** Turns state into tmux commands. Any set option redraws every client, so only differences are sent. */
export class OptionDiff {
  readonly #store: Store;
  readonly #published = new Map<string, OptionValues>();
  /** The waiting panes whose places tmux holds. */
  #placed = '';

  constructor(store: Store) {
    this.#store = store;
  }

  /** Makes the next commands look up again where the waiting agents are. */
  forgetPlaces(): void {
    this.#placed = '';
  }

  /** For when it is not known what tmux holds. */
  forgetAll(): void {
    this.#published.clear();
    this.forgetPlaces();
  }

  commandsFor(ids: Iterable<string>, now: number): Command[] {
    const groups = byTmuxPane(this.#store.all());
    const ofPanes = [...ids].flatMap((id) => contained(() => this.#paneCommands(id, groups.get(id))) ?? []);
    return [
      ...ofPanes,
      ...(contained(() => this.#attentionCommands([...groups.values()], now)) ?? []),
      ...(ofPanes.some((command) => command.includes(own('tab'))) ? RENAME_WINDOWS : []),
    ];
  }

  #paneCommands(id: string, panes: Pane[] = []): Command[] {
    const view = viewOfAll(panes);
    const values = view ? paneValues(view, this.#store.settings) : BLANK_PANE_VALUES;
    const commands = this.#differences(id, ['-pq', '-t', id], values);
    if (view) return commands;
    this.#published.delete(id);
    // The same agent's next start must count as a change of title.
    return [...commands, ['set-option', '-u', '-pq', '-t', id, own('title')]];
  }

  #attentionCommands(groups: Pane[][], now: number): Command[] {
    const waiting = groups
      .filter((panes) => panes.some(({ state }) => needsUser(state)))
      .flatMap((panes) => viewOfAll(panes) ?? [])
      .sort(byUrgency);
    const commands = this.#differences(GLOBAL, ['-g'], attentionValues(waiting, this.#store.settings, now));
    const named = waiting.slice(0, ATTENTION_SLOTS.length).map((view) => view.pane);
    if (named.join() === this.#placed) return commands;
    this.#placed = named.join();
    const places = named.flatMap((pane, index) =>
      PLACE_FORMATS.map(([name, format]) => [
        'set-option',
        '-gF',
        '-t',
        pane,
        own(`wait${index + 1}_${name}`),
        format,
      ]),
    );
    return [...places, ...commands];
  }

  #differences(scope: string, flags: string[], values: OptionValues): Command[] {
    const published = this.#published.get(scope) ?? {};
    this.#published.set(scope, { ...published, ...values });
    return Object.entries(values)
      .filter(([name, value]) => published[name] !== value)
      .map(([name, value]) =>
        value ? ['set-option', ...flags, name, value] : ['set-option', '-u', ...flags, name],
      );
  }
}
