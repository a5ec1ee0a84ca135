import { debugLog } from '../../ipc/debug-log.ts';
import { contained, logFault } from '../../ipc/faults.ts';
import { writeSnapshot, writeViews } from '../../ipc/snapshot.ts';
import { isAlive } from '../../system/process/processes.ts';
import { clockFormatQuote } from '../../text/quote.ts';
import { BatchClient } from '../../tmux/batch-client.ts';
import type { Command } from '../../tmux/client.ts';
import { serverPid } from '../../tmux/server.ts';
import type { PaneChange, Store } from '../store.ts';
import { HiddenSteps, isOnlyStep, isVisibleStep } from './hidden-steps.ts';
import { logStateChange } from './logging.ts';
import { OptionDiff, type TmuxPanes } from './option-diff.ts';

const STEPS_SAVED_MS = 2500;

/** Sends the store's changes to tmux and to the snapshot. One call runs at a time, and changes pile into the next. */
export class Publisher {
  readonly #store: Store;
  readonly #diff: OptionDiff;
  readonly #onSaved: () => void;
  readonly #tmuxPanes: () => TmuxPanes;
  /** The listing that the last commands were made from. */
  #listing: TmuxPanes | undefined;
  readonly #steps: HiddenSteps;
  readonly #outdated = new Set<string>();
  #hasUnsavedSteps = false;
  #savedAt = 0;
  #queued: Command[] = [];
  /** A tmux client that was started ahead of time, and waits for the next batch. */
  #standby: BatchClient | undefined;
  #sending: Promise<boolean> | undefined;
  #isStopped = false;
  #mustSave = true;

  /** `onSaved` is called whenever the snapshot holds all that the store does, apart from the latest steps. */
  constructor(store: Store, tmuxPanes: () => TmuxPanes, onSaved: () => void) {
    this.#steps = new HiddenSteps((id) => tmuxPanes().get(id)?.isDrawn ?? true);
    this.#tmuxPanes = tmuxPanes;
    this.#store = store;
    this.#diff = new OptionDiff(store);
    this.#onSaved = onSaved;
  }

  queue(commands: Command[]): void {
    this.#queued.push(...commands);
  }

  /** Sends these panes and saves the snapshot again, whatever was sent before. */
  resend(ids: string[]): void {
    this.#diff.forgetAll(this.#tmuxPanes());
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
    if (this.#sending || this.#isStopped) return;
    this.#publish();
    if (!this.#sending) this.#keepStandby();
  }

  /** Resolves once nothing more can reach tmux. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    await this.#sending;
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
    for (const change of changes) this.#note(change);
    if (this.#store.takeUnmatchedNews()) this.#mustSave = true;
    const isUrgent = this.#outdated.size > 0 || this.#queued.length > 0 || this.#mustSave;
    const now = performance.now();
    // Panes may have moved, or come into view.
    const isRelisted = this.#listing !== this.#tmuxPanes();
    this.#listing = this.#tmuxPanes();
    if (isUrgent || isRelisted || this.#steps.areDue(now)) {
      const ids = new Set([
        ...this.#outdated,
        ...(isUrgent || this.#steps.areDue(now) ? this.#steps.take() : []),
      ]);
      const commands = [...this.#queued.splice(0), ...this.#diff.commandsFor(ids, this.#listing, Date.now())];
      if (commands.length > 0) void this.#send(commands, ids);
      if (commands.length > 0 && !isUrgent) this.#steps.count(now);
    }
    this.#outdated.clear();
    this.#mustSave = false;
    // The batch reaches tmux only when the event loop turns, and the badge should not wait for the disk.
    if (isUrgent) setImmediate(() => this.#save());
    else this.#saveSteps(now);
    changes.forEach(logStateChange);
  }

  #note(change: PaneChange): void {
    const { id = '' } = change.after ?? change.before ?? {};
    if (!isOnlyStep(change)) this.#outdated.add(id);
    else if (isVisibleStep(change)) {
      this.#steps.add(id);
      this.#hasUnsavedSteps = true;
    }
  }

  // A service that starts again has them from the transcripts, so they are only for `status` and the picker.
  #saveSteps(now: number): void {
    contained(this.#onSaved);
    if (!this.#hasUnsavedSteps || now - this.#savedAt < STEPS_SAVED_MS) return;
    this.#hasUnsavedSteps = false;
    this.#savedAt = now;
    setImmediate(() => contained(() => writeViews(this.#store.all())));
  }

  #save(): void {
    // The folder may be a new server's by now.
    if (!isAlive(serverPid())) return;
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
    const client = this.#standby?.isWaiting ? this.#standby : new BatchClient(logFault);
    this.#standby = undefined;
    this.#sending = client.send(commands);
    const arrived = await this.#sending;
    this.#sending = undefined;
    debugLog('published', { commands: commands.length, arrived });
    // After a failure the next tick tries again, so that a missing tmux causes no storm.
    if (arrived) contained(() => this.flush());
    else this.resend([...ids]);
  }
}
