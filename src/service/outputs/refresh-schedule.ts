import { rmSync } from 'node:fs';
import { contained } from '../../ipc/faults.ts';
import { runtimePath } from '../../ipc/runtime-files.ts';
import { abandonedPoll, removeWatch } from '../../repo/watches.ts';
import type { TimedEvent } from '../../state/events.ts';
import type { Pane } from '../../state/pane.ts';
import { isMidTurn } from '../../state/states.ts';
import { fileStamp } from '../../system/read.ts';
import { makePrivateDir, writePrivate } from '../../system/write.ts';
import { inBackground, runPaneline } from '../../tmux/jobs.ts';
import { sendToTmux } from '../send.ts';
import type { Store } from '../store.ts';

// A hooked agent's own hook normally gets there first.
const FIRST_READ_MS = 2000;
const READ_ON_VISIT_MS = 60_000;
// A script can signal many turns a minute.
const READ_AFTER_TURN_MS = 10_000;
const WATCHER_CHECK_MS = 10_000;

/** When a pane's repository was last read. */
interface RepoRead {
  at: number;
  /** The conversation, its folder and its HEAD as they were then; undefined before the first read. */
  stamp?: string;
  /** A turn has since ended, and may have pushed. */
  isOvertaken?: boolean;
}

/** Decides when a summary or a branch is out of date. The service makes no network call, so others renew them. */
export class RefreshSchedule {
  readonly #store: Store;
  readonly #repoReads = new Map<string, RepoRead>();
  /** By pane, when its watcher was last looked for, and the poll that was then found abandoned. */
  readonly #watcherChecks = new Map<string, { at: number; abandoned?: number }>();
  /** By pane, when its long turn was last due, and the file that says so. */
  readonly #due = new Map<string, { at: number; file: string }>();

  constructor(store: Store) {
    this.#store = store;
    store.subscribe((event, { before, after }) => after && this.#follow(event, before, after));
  }

  check(now: number): void {
    for (const key of this.#repoReads.keys()) if (!this.#store.get(key)) this.#forget(key);
    const panes = this.#store.all();
    for (const pane of panes) contained(() => this.#markLongTurn(pane, now));
    // One at a time, so that a restart with many panes starts no crowd of processes.
    const outdated = panes.find(
      (pane) =>
        this.#checkoutChanged(pane, now) || this.#mayHavePushed(pane, now) || this.#lostWatcher(pane, now),
    );
    if (outdated) this.#readRepo(outdated, now);
  }

  #follow(event: TimedEvent, before: Pane | undefined, pane: Pane): void {
    const last = this.#repoReads.get(pane.key);
    if (last && before && endsWithoutRefresh(event, before, pane)) last.isOvertaken = true;
    if (event.type === 'processEnded') removeWatch(pane.key);
    // By the stamp that the reader saw, since HEAD may have moved again while its result was on the way.
    if (event.type === 'repoRead')
      this.#repoReads.set(pane.key, { at: event.at, stamp: stampOf(pane, pane.facts.checkout?.headStamp) });
    if (event.type !== 'visited' || !event.inView || !pane.facts.pr) return;
    // Nothing polls for a review or a re-run, so a pull request is looked up again when the user comes to it.
    const age = Date.now() - (this.#repoReads.get(pane.key)?.at ?? 0);
    if (age > READ_ON_VISIT_MS) this.#readRepo(pane, Date.now());
  }

  #checkoutChanged(pane: Pane, now: number): boolean {
    const last = this.#repoReads.get(pane.key) ?? { at: now };
    this.#repoReads.set(pane.key, last);
    if (!pane.facts.cwd || last.stamp === stampOf(pane)) return false;
    return last.stamp !== undefined || Math.abs(now - last.at) > FIRST_READ_MS;
  }

  #mayHavePushed({ key, facts, hasEnded }: Pane, now: number): boolean {
    const last = this.#repoReads.get(key);
    if (!last?.isOvertaken || !facts.checkout || hasEnded) return false;
    return this.#store.settings['github.enabled'] && Math.abs(now - last.at) > READ_AFTER_TURN_MS;
  }

  // The process that polls can be killed, and an earlier release started none.
  #lostWatcher({ key, facts: { pr }, hasEnded }: Pane, now: number): boolean {
    if (!pr || hasEnded || !this.#store.settings['github.enabled']) return false;
    const last = this.#watcherChecks.get(key) ?? { at: now };
    this.#watcherChecks.set(key, last);
    if (Math.abs(now - last.at) < WATCHER_CHECK_MS) return false;
    const abandoned = abandonedPoll(key, pr.checks === 'pending');
    this.#watcherChecks.set(key, { at: now, abandoned });
    // Only once, so that a lookup which cannot work does not start processes without end.
    return abandoned !== undefined && abandoned !== last.abandoned;
  }

  #readRepo(pane: Pane, now: number): void {
    this.#repoReads.set(pane.key, { at: now, stamp: stampOf(pane) });
    void sendToTmux([inBackground(runPaneline(`refresh-repo ${pane.key}`))]);
  }

  // Only a hook has the agent's account. When sh/forward finds this file, the next tool call's hook starts a refresh.
  #markLongTurn({ key, state, since, hookPid }: Pane, now: number): void {
    if (state !== 'working' || !hookPid) {
      this.#unmark(key);
      return;
    }
    const last = this.#due.get(key)?.at ?? since;
    if (Math.abs(now - last) < this.#store.settings['summary.refresh_minutes'] * 60_000) return;
    const file = runtimePath('due', `${hookPid}.${key}`);
    makePrivateDir(runtimePath('due'));
    writePrivate(file, '');
    this.#due.set(key, { at: now, file });
  }

  #unmark(key: string): void {
    const file = this.#due.get(key)?.file;
    if (file) rmSync(file, { force: true });
    this.#due.delete(key);
  }

  #forget(key: string): void {
    this.#unmark(key);
    this.#repoReads.delete(key);
    this.#watcherChecks.delete(key);
    removeWatch(key);
  }
}

// Only the hook for a turn that ends well starts a refresh.
function endsWithoutRefresh({ type }: TimedEvent, before: Pane, after: Pane): boolean {
  const hasEnded = isMidTurn(before.state) && !isMidTurn(after.state);
  return hasEnded && (after.evidence !== 'hooks' || type === 'turnFailed' || type === 'interrupted');
}

function stampOf({ facts, conversation }: Pane, headStamp?: string): string {
  return `${conversation} ${facts.cwd} ${headStamp ?? (facts.checkout && fileStamp(facts.checkout.headFile))}`;
}
