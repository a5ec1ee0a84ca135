import { debugLog } from '../../ipc/debug-log.ts';
import { contained, logFault } from '../../ipc/faults.ts';
import { SNAPSHOT_VERSION, type Snapshot, snapshotFile } from '../../ipc/snapshot.ts';
import { writePrivate } from '../../system/write.ts';
import { BatchClient } from '../../tmux/batch-client.ts';
import type { Command } from '../../tmux/client.ts';
import { serverPid } from '../../tmux/server.ts';
import type { Store } from '../store.ts';
import { OptionDiff } from './option-diff.ts';

/** Sends the store's changes to tmux and to the snapshot. One call runs at a time, and changes pile into the next. */
export class Publisher {
  readonly #store: Store;
  readonly #publisher: OptionDiff;
  readonly #onSaved: () => void;
  readonly #outdated = new Set<string>();
  #queued: Command[] = [];
  #standby: BatchClient | undefined;
  #sending = false;
  #mustSave = true;

  /** `onSaved` is called whenever the snapshot holds all that the store does. */
  constructor(store: Store, onSaved: () => void) {
    this.#store = store;
    this.#publisher = new OptionDiff(store);
    this.#onSaved = onSaved;
  }

  queue(commands: Command[]): void {
    this.#queued.push(...commands);
  }

  /** Sends these panes and saves the snapshot again, whatever was sent before. */
  resend(ids: string[]): void {
    this.#publisher.forgetAll();
    for (const id of ids) this.#outdated.add(id);
    this.#mustSave = true;
  }

  placesMoved(): void {
    this.#publisher.forgetPlaces();
    this.#mustSave = true;
  }

  flush(): void {
    if (this.#sending) return;
    if (this.#mustSave || this.#store.hasChanges || this.#queued.length > 0) this.#publish();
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
    const ids = new Set([...this.#outdated, ...this.#store.changedIds()]);
    const commands = [...this.#queued.splice(0), ...this.#publisher.commandsFor(ids, Date.now())];
    this.#outdated.clear();
    this.#mustSave = false;
    if (commands.length > 0) void this.#send(commands, ids);
    // The badge goes first: the end of the batch reaches tmux only when the event loop turns.
    setImmediate(() => this.#save());
    this.#store.logChanges();
  }

  #save(): void {
    const { unmatchedHooks } = this.#store;
    const snapshot: Snapshot = {
      version: SNAPSHOT_VERSION,
      server: serverPid(),
      panes: this.#store.all(),
      unmatchedHooks,
    };
    try {
      writePrivate(snapshotFile(), JSON.stringify(snapshot));
    } catch (error) {
      logFault(error);
      this.#mustSave = true;
    }
    // Also after a failure, since deleting the payloads is what makes room on a full disk.
    contained(this.#onSaved);
  }

  async #send(commands: Command[], ids: Set<string>): Promise<void> {
    this.#sending = true;
    const sender = this.#standby?.isWaiting ? this.#standby : new BatchClient(logFault);
    this.#standby = undefined;
    const arrived = await sender.send(commands);
    this.#sending = false;
    debugLog('published', { commands: commands.length, arrived });
    // After a failure the next tick tries again, so that a missing tmux causes no storm.
    if (arrived) contained(() => this.flush());
    else this.resend([...ids]);
  }
}
