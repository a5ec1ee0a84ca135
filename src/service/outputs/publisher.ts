import { debugLog } from '../../ipc/debug-log.ts';
import { contained, logFault } from '../../ipc/faults.ts';
import { writeSnapshot } from '../../ipc/snapshot.ts';
import { clockFormatQuote } from '../../text/quote.ts';
import { BatchClient } from '../../tmux/batch-client.ts';
import type { Command } from '../../tmux/client.ts';
import type { PaneChange, Store } from '../store.ts';
import { logStateChange } from './logging.ts';
import { OptionDiff } from './option-diff.ts';

// Setting an option redraws every client, so the steps of all panes that none shows share one redraw in this time.
const HIDDEN_STEPS_MS = 3000;

/** Sends the store's changes to tmux and to the snapshot. One call runs at a time, and changes pile into the next. */
export class Publisher {
  readonly #store: Store;
  readonly #diff: OptionDiff;
  readonly #onSaved: () => void;
  readonly #isDrawn: (id: string) => boolean;
  readonly #outdated = new Set<string>();
  /** Panes that no client shows, and whose step tmux does not have yet. */
  readonly #deferred = new Set<string>();
  #sentAt = 0;
  #queued: Command[] = [];
  /** A tmux client that was started ahead of time, and waits for the next batch. */
  #standby: BatchClient | undefined;
  #sending = false;
  #mustSave = true;

  /** `onSaved` is called whenever the snapshot holds all that the store does. */
  constructor(store: Store, isDrawn: (id: string) => boolean, onSaved: () => void) {
    this.#isDrawn = isDrawn;
    this.#store = store;
    this.#diff = new OptionDiff(store);
    this.#onSaved = onSaved;
  }

  queue(commands: Command[]): void {
    this.#queued.push(...commands);
  }

  /** Sends these panes and saves the snapshot again, whatever was sent before. */
  resend(ids: string[]): void {
    this.#diff.forgetAll();
    for (const id of ids) this.#outdated.add(id);
    this.#mustSave = true;
  }

  /** Glyphs and colours may differ now. A problem with the settings is shown on the status line. */
  settingsChanged(problem: string | undefined): void {
    for (const { id } of this.#store.all()) this.#outdated.add(id);
    this.#mustSave = true;
    if (problem) this.queue([['display-message', '-d', '8000', clockFormatQuote(`paneline: ${problem}`)]]);
  }

  placesChanged(): void {
    this.#diff.forgetPlaces();
    this.#mustSave = true;
  }

  flush(): void {
    if (this.#sending) return;
    if (this.#mustSave || this.#store.hasChanges || this.#queued.length > 0 || this.#deferredAreDue())
      this.#publish();
    else this.#onSaved();
    if (!this.#sending) this.#keepStandby();
  }

  // Any client keeps a server from exiting after its last session, so one waits only while there are agents.
  #keepStandby(): void {
    if (this.#store.all().length > 0) this.#standby ??= new BatchClient(logFault);
    else {
      void this.#standby?.send([]);
      this.#standby = undefined;
    }
  }

  #publish(): void {
    const changes = this.#store.takeChanges();
    for (const change of changes) {
      const { id = '' } = change.after ?? change.before ?? {};
      (isOnlyStep(change) ? this.#deferred : this.#outdated).add(id);
    }
    const isDue =
      this.#outdated.size > 0 || this.#queued.length > 0 || this.#mustSave || this.#deferredAreDue();
    const ids = new Set(isDue ? [...this.#outdated, ...this.#deferred] : []);
    const commands = isDue ? [...this.#queued.splice(0), ...this.#diff.commandsFor(ids, Date.now())] : [];
    this.#outdated.clear();
    if (isDue) this.#deferred.clear();
    this.#mustSave = false;
    if (commands.length > 0) void this.#send(commands, ids);
    // The batch reaches tmux only when the event loop turns, and the badge should not wait for the disk.
    setImmediate(() => this.#save());
    changes.forEach(logStateChange);
  }

  #deferredAreDue(): boolean {
    const isLate = Math.abs(Date.now() - this.#sentAt) >= HIDDEN_STEPS_MS;
    return [...this.#deferred].some((id) => isLate || this.#isDrawn(id));
  }

  #save(): void {
    try {
      writeSnapshot(this.#store.all(), this.#store.unmatchedHooks);
    } catch (error) {
      logFault(error);
      this.#mustSave = true;
    }
    // Also after a failure, since deleting the payloads is what makes room on a full disk.
    contained(this.#onSaved);
  }

  async #send(commands: Command[], ids: Set<string>): Promise<void> {
    this.#sending = true;
    this.#sentAt = Date.now();
    const client = this.#standby?.isWaiting ? this.#standby : new BatchClient(logFault);
    this.#standby = undefined;
    const arrived = await client.send(commands);
    this.#sending = false;
    debugLog('published', { commands: commands.length, arrived });
    // After a failure the next tick tries again, so that a missing tmux causes no storm.
    if (arrived) contained(() => this.flush());
    else this.resend([...ids]);
  }
}

function isOnlyStep({ before, after }: PaneChange): boolean {
  return (
    after?.state === 'working' &&
    before?.since === after.since &&
    before.summariesOn === after.summariesOn &&
    before.facts.topic === after.facts.topic &&
    before.facts.progress.startedAt === after.facts.progress.startedAt
  );
}
