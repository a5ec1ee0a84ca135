import type { UnmatchedHook } from '../ipc/snapshot.ts';
import type { Settings } from '../settings/table.ts';
import type { TimedEvent } from '../state/events.ts';
import { type Pane, reduce } from '../state/pane.ts';
import { clean } from '../text/clean.ts';
import { cleanEvent } from './clean-event.ts';

const MOST_UNMATCHED_HOOKS = 10;

/** A pane before and after. Undefined is a pane with no agent. */
export interface PaneChange {
  key: string;
  before?: Pane;
  after?: Pane;
  /** For the logs only: where the event that last moved its state came from, and its type. */
  cause: string;
}

export type Listener = (event: TimedEvent, change: PaneChange) => void;

/** The service's state. A pane changes only by an event, and nothing here touches the outside world. */
export class Store {
  settings: Settings;
  readonly #panes: Map<string, Pane>;
  readonly #listeners: Listener[] = [];
  readonly #changes = new Map<string, PaneChange>();
  #unmatchedHooks: UnmatchedHook[] = [];
  #unmatchedHooksChanged = false;

  constructor(settings: Settings, panes: Pane[]) {
    this.settings = settings;
    this.#panes = new Map(panes.map((pane) => [pane.key, pane]));
  }

  get(key: string): Pane | undefined {
    return this.#panes.get(key);
  }

  /** The records of one tmux pane. */
  inPane(id: string): Pane[] {
    return this.all().filter((pane) => pane.id === id);
  }

  /** A key for one more record of that tmux pane. */
  freeKey(id: string): string {
    let key = id;
    for (let count = 2; this.#panes.has(key); count++) key = `${id}.${count}`;
    return key;
  }

  all(): Pane[] {
    return [...this.#panes.values()];
  }

  /** The listener hears of every event, also one that changes nothing, and may dispatch more. */
  subscribe(listener: Listener): void {
    this.#listeners.push(listener);
  }

  /** `origin` says where the event came from, for the logs. */
  dispatch(key: string, event: TimedEvent, origin: string): void {
    const before = this.#panes.get(key);
    const after = reduce(before, cleanEvent(event));
    const change = { key, before, after, cause: `${origin}: ${event.type}` };
    if (after) this.#panes.set(key, after);
    else this.#panes.delete(key);
    if (after !== before) this.#remember(change);
    for (const listener of this.#listeners) listener(event, change);
  }

  get unmatchedHooks(): UnmatchedHook[] {
    return this.#unmatchedHooks;
  }

  addUnmatchedHook(hook: UnmatchedHook): void {
    if (this.#unmatchedHooks.some(({ pid, reason }) => pid === hook.pid && reason === hook.reason)) return;
    const cleaned = { ...hook, cwd: clean(hook.cwd ?? '', 200), reason: clean(hook.reason, 200) };
    this.#unmatchedHooks = [...this.#unmatchedHooks, cleaned].slice(-MOST_UNMATCHED_HOOKS);
    this.#unmatchedHooksChanged = true;
  }

  get hasChanges(): boolean {
    return this.#changes.size > 0 || this.#unmatchedHooksChanged;
  }

  /** One change for each pane since the last call, so that a state which did not last is never shown or logged. */
  takeChanges(): PaneChange[] {
    const changes = [...this.#changes.values()];
    this.#changes.clear();
    return changes;
  }

  /** Whether there is a new unmatched hook since the last call. */
  takeUnmatchedNews(): boolean {
    const isNews = this.#unmatchedHooksChanged;
    this.#unmatchedHooksChanged = false;
    return isNews;
  }

  #remember(change: PaneChange): void {
    const earlier = this.#changes.get(change.key) ?? change;
    const cause = change.before?.state === change.after?.state ? earlier.cause : change.cause;
    this.#changes.set(change.key, { ...change, before: earlier.before, cause });
  }
}
