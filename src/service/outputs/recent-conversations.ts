import { contained } from '../../ipc/faults.ts';
import { keyOf, loadConversation, saveConversation } from '../../recent/conversations.ts';
import { expireRecent } from '../../recent/expiry.ts';
import { differsInWhatIsKept, isResumable, recordOf } from '../../recent/record.ts';
import type { Settings } from '../../settings/table.ts';
import type { Pane } from '../../state/pane.ts';
import { isAlive } from '../../system/process/processes.ts';
import type { PaneChange, Store } from '../store.ts';
import { ServerRoster } from './server-roster.ts';

// A turn's start or end comes as several events, which one write should cover.
const GATHER_MS = 150;

/** Keeps on disk what `recent` lists, as conversations change. */
export class RecentConversations {
  readonly #store: Store;
  readonly #roster = new ServerRoster();
  /** By the store's key, the records that may differ from what is kept. */
  readonly #unsaved: Map<string, Pane>;
  /** By the store's key, the process and conversation whose variables have been read. */
  readonly #variablesRead = new Map<string, string>();
  #settings: Settings | undefined;
  #mustExpire = false;
  #isDue = true;
  #timer: NodeJS.Timeout | undefined;

  constructor(store: Store) {
    this.#store = store;
    this.#unsaved = new Map(store.all().map((pane) => [pane.key, pane]));
    store.subscribe((_, change) => this.#note(change));
  }

  /** Does nothing while nothing has changed. */
  save(now: number): void {
    const { settings } = this.#store;
    if (this.#mustExpire || settings !== this.#settings) contained(expireRecent);
    this.#settings = settings;
    this.#mustExpire = false;
    if (this.#timer || (!this.#isDue && !this.#roster.isWaiting)) return;
    const saved = [...this.#unsaved.values()].filter((pane) => contained(() => this.#saveOne(pane)));
    this.#unsaved.clear();
    this.#isDue = false;
    if (settings['summary.enabled']) this.#roster.update(this.#store.all(), saved.length > 0, now);
  }

  #note({ key, before, after }: PaneChange): void {
    if (!differsInWhatIsKept(before, after)) return;
    // Another listener may have dispatched more since this event.
    const pane = this.#store.get(key);
    if (pane?.conversation) this.#unsaved.set(key, pane);
    if (!pane) this.#variablesRead.delete(key);
    if (after?.summariesOn === false && before?.summariesOn) this.#mustExpire = true;
    this.#isDue = true;
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      contained(() => this.save(Date.now()));
    }, GATHER_MS);
  }

  /** Returns whether it wrote. */
  #saveOne(pane: Pane): boolean {
    const { key, agent, pid, conversation, summariesOn } = pane;
    if (!conversation || !summariesOn || !isResumable(pane)) return false;
    const earlier = loadConversation(keyOf({ agent, id: conversation }));
    const reading = `${pid} ${conversation}`;
    const record = recordOf(pane, earlier, this.#variablesRead.get(key) !== reading && isAlive(pid));
    if (!record) return false;
    if (this.#store.get(key)) this.#variablesRead.set(key, reading);
    if (JSON.stringify(record) === JSON.stringify(earlier)) return false;
    saveConversation(record);
    return true;
  }
}
