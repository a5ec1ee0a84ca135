import { debugLog } from '../ipc/debug-log.ts';
import { contained } from '../ipc/faults.ts';
import { changeLog } from '../ipc/logs.ts';
import type { UnmatchedHook } from '../ipc/snapshot.ts';
import { foldersBehind, summariesAreOn } from '../settings/exclusion.ts';
import type { Settings } from '../settings/table.ts';
import type { TimedEvent } from '../state/events.ts';
import { withoutSummary } from '../state/facts.ts';
import { type Pane, reduce } from '../state/pane.ts';
import { loadSummary, saveFolders } from '../summarize/saved.ts';
import { clean } from '../text/clean.ts';
import { cleanEvent } from './clean-event.ts';

const MAX_STRAYS = 10;
const SETTINGS_CHANGED = 'settings';

/** The service's state: the one place where panes change. */
export class Store {
  unmatchedHooks: UnmatchedHook[] = [];
  #settings: Settings;
  readonly #panes = new Map<string, Pane>();
  /** Each pane changed since the last `logChanges`: how it was then, and what last moved its state. */
  readonly #changes = new Map<string, { before?: Pane; cause: string }>();
  #straysChanged = false;
  #hasRemoved = false;

  constructor(settings: Settings, panes: Pane[]) {
    this.#settings = settings;
    for (const pane of panes) this.#panes.set(pane.id, pane);
  }

  get settings(): Settings {
    return this.#settings;
  }

  set settings(settings: Settings) {
    this.#settings = settings;
    for (const pane of this.all()) {
      // A summary that the earlier settings hid comes back.
      this.put(
        { ...pane, facts: { ...loadSummary(pane.agent, pane.conversation), ...pane.facts } },
        SETTINGS_CHANGED,
      );
    }
  }

  get hasChanges(): boolean {
    return this.#changes.size > 0 || this.#straysChanged;
  }

  get(id: string): Pane | undefined {
    return this.#panes.get(id);
  }

  all(): Pane[] {
    return [...this.#panes.values()];
  }

  put(pane: Pane, cause: string): void {
    this.#noteChange(pane.id, pane, cause);
    const hidden = !summariesAreOn(this.#settings, pane.facts);
    const { folders } = pane.facts;
    const mayBeNews = cause === SETTINGS_CHANGED || folders !== this.#panes.get(pane.id)?.facts.folders;
    if (hidden && mayBeNews && folders && pane.conversation && this.#settings['summary.enabled']) {
      const { agent, conversation } = pane;
      contained(() => saveFolders(agent, conversation, folders));
    }
    this.#panes.set(pane.id, hidden ? { ...pane, facts: withoutSummary(pane.facts) } : pane);
  }

  remove(id: string, cause: string): void {
    if (!this.#panes.has(id)) return;
    this.#noteChange(id, undefined, cause);
    this.#panes.delete(id);
    this.#hasRemoved = true;
  }

  /** Whether a pane has been removed since the last call. */
  takeRemovals(): boolean {
    const hasRemoved = this.#hasRemoved;
    this.#hasRemoved = false;
    return hasRemoved;
  }

  /** `source` says where the event came from, for the log. */
  dispatch(id: string, event: TimedEvent, source: string): void {
    const pane = this.#panes.get(id);
    if (!pane) return;
    contained(() => {
      // A time from an agent's file can be in another unit, or from another clock.
      const at = Math.max(0, Math.min(event.at, Date.now()));
      const events = [...foldersEntered(pane, event), cleanEvent(event)];
      const next = events.reduce((before, each) => reduce(before, { ...each, at }), pane);
      if (next === pane) return;
      debugLog('event', { pane: id, source, type: event.type, state: next.state, turn: next.activity.turn });
      this.put(next, `${source}: ${event.type}`);
    });
  }

  addStray(stray: UnmatchedHook): void {
    if (this.unmatchedHooks.some(({ pid, reason }) => pid === stray.pid && reason === stray.reason)) return;
    this.unmatchedHooks = [...this.unmatchedHooks, { ...stray, cwd: clean(stray.cwd ?? '', 200) }].slice(
      -MAX_STRAYS,
    );
    this.#straysChanged = true;
  }

  changedIds(): Iterable<string> {
    return this.#changes.keys();
  }

  /** Logs the changes that lasted until now, and forgets them all. */
  logChanges(): void {
    for (const [id, { before, cause }] of this.#changes) logChange(before, this.#panes.get(id), cause);
    this.#changes.clear();
    this.#straysChanged = false;
  }

  #noteChange(id: string, next: Pane | undefined, cause: string): void {
    const current = this.#panes.get(id);
    const change = this.#changes.get(id) ?? { before: current, cause };
    this.#changes.set(id, next?.state === current?.state ? change : { ...change, cause });
  }
}

function foldersEntered({ facts }: Pane, event: TimedEvent): TimedEvent[] {
  const cwd = event.type === 'described' ? event.details.cwd : undefined;
  const isNew = cwd && (cwd !== facts.cwd || !facts.folders);
  return isNew ? [{ type: 'workedIn', folders: foldersBehind(cwd), at: event.at }] : [];
}

function logChange(before: Pane | undefined, after: Pane | undefined, cause: string): void {
  const pane = after ?? before;
  if (!pane || (before?.state === after?.state && before?.since === after?.since)) return;
  changeLog.add({
    time: new Date().toISOString(),
    pane: pane.id,
    agent: pane.agent,
    from: before?.state ?? null,
    state: after?.state ?? null,
    detail: after?.detail ?? null,
    evidence: pane.evidence,
    cause,
  });
}
