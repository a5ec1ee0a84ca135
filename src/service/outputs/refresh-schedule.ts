import { rmSync } from 'node:fs';
import type { Pane } from '../../state/pane.ts';
import { fileStamp } from '../../system/read.ts';
import { makePrivateDir, writePrivate } from '../../system/write.ts';
import { inBackground, runPaneline } from '../../tmux/jobs.ts';
import { runtimePath } from '../../tmux/server.ts';
import { sendToTmux } from '../send.ts';
import type { Store } from '../store.ts';

// A hooked agent's own hook normally gets there first.
const FIRST_LOOK_MS = 2000;
const VISIT_LOOK_MS = 60_000;

interface Look {
  at: number;
  /** The directory and its HEAD as they were then; undefined before the first look. */
  checkout?: string;
}

/** Decides when a summary or a branch is out of date. The service makes no network call, so others renew them. */
export class RefreshSchedule {
  readonly #store: Store;
  readonly #senders: Map<string, number>;
  readonly #looks = new Map<string, Look>();
  readonly #due = new Map<string, { at: number; flag?: string }>();

  constructor(store: Store, senders: Map<string, number>) {
    this.#store = store;
    this.#senders = senders;
  }

  check(now: number): void {
    for (const id of this.#looks.keys()) if (!this.#store.get(id)) this.#forget(id);
    const panes = this.#store.all();
    for (const pane of panes) this.#flagLongTurn(pane, now);
    // One at a time, so that a restart with many panes starts no crowd of processes.
    const outdated = panes.find((pane) => this.#checkoutChanged(pane, now));
    if (outdated) this.#readRepo(outdated, now);
  }

  /** Checks move on while an agent rests, so a pull request is looked up again when the user comes to it. */
  visited(id: string, now: number): void {
    const pane = this.#store.get(id);
    const age = now - (this.#looks.get(id)?.at ?? 0);
    if (pane?.facts.pr && age > VISIT_LOOK_MS) this.#readRepo(pane, now);
  }

  /** Goes by the stamp that the reader saw, since HEAD may have moved again while its result was on the way. */
  repoWasRead(pane: Pane, now: number): void {
    this.#looks.set(pane.id, { at: now, checkout: checkoutOf(pane, pane.facts.checkout?.headStamp) });
  }

  #checkoutChanged(pane: Pane, now: number): boolean {
    const look = this.#looks.get(pane.id) ?? { at: now };
    this.#looks.set(pane.id, look);
    if (!pane.facts.cwd || look.checkout === checkoutOf(pane)) return false;
    return look.checkout !== undefined || Math.abs(now - look.at) > FIRST_LOOK_MS;
  }

  #readRepo(pane: Pane, now: number): void {
    this.#looks.set(pane.id, { at: now, checkout: checkoutOf(pane) });
    void sendToTmux([inBackground(runPaneline(`refresh-repo ${pane.id}`))]);
  }

  // Only a hook has the agent's account. The flag makes the hook of its next tool call start Node.
  #flagLongTurn({ id, state, since }: Pane, now: number): void {
    const sender = this.#senders.get(id);
    if (state !== 'working' || !sender) {
      this.#lowerFlag(id);
      return;
    }
    const last = this.#due.get(id)?.at ?? since;
    if (Math.abs(now - last) < this.#store.settings['summary.refresh_minutes'] * 60_000) return;
    const flag = runtimePath('due', `${sender}.${id}`);
    makePrivateDir(runtimePath('due'));
    writePrivate(flag, '');
    this.#due.set(id, { at: now, flag });
  }

  #lowerFlag(id: string): void {
    const flag = this.#due.get(id)?.flag;
    if (flag) rmSync(flag, { force: true });
    this.#due.delete(id);
  }

  #forget(id: string): void {
    this.#lowerFlag(id);
    this.#looks.delete(id);
    this.#senders.delete(id);
  }
}

function checkoutOf({ facts, conversation }: Pane, stamp?: string): string {
  return `${conversation} ${facts.cwd} ${stamp ?? (facts.checkout && fileStamp(facts.checkout.headFile))}`;
}
