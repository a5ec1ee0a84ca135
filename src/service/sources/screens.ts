import { findAgent } from '../../hooks/agents.ts';
import { screenRulesOf } from '../../hooks/screen-rules.ts';
import { textLines } from '../../signals/live-end.ts';
import type { AgentEvent } from '../../state/events.ts';
import type { Pane } from '../../state/pane.ts';
import { byTmuxPane, inFront } from '../../state/several.ts';
import type { Screen } from '../../tmux/capture.ts';
import type { Store } from '../store.ts';
import { attempt, type Outside } from './outside.ts';
import { ScreenReader } from './screen-reader.ts';

// All polls end on this beat, so that one client can then take over from them all.
const POLL_MS = 15_000;
// A shell's prompt follows them.
const LAST_LINES = 5;

interface Poll {
  intervalMs: number;
}

/** Samples the screens of the panes that may have a dialog which nothing else reports, and only those. */
export class Screens {
  readonly #store: Store;
  readonly #outside: Outside;
  readonly #onSample: () => void;
  /** By tmux pane. */
  #readers = new Map<string, ScreenReader>();
  readonly #polls = new Map<string, Poll>();

  constructor(store: Store, outside: Outside, onSample: () => void) {
    this.#store = store;
    this.#outside = outside;
    this.#onSample = onSample;
  }

  /** Sees that each pane is sampled as often as it needs to be. */
  plan(now: number): void {
    const readers = new Map<string, ScreenReader>();
    const wanted = new Map<number, string[]>();
    for (const [id, panes] of byTmuxPane(this.#store.all())) {
      const pane = onScreen(panes);
      if (!pane) continue;
      const known = this.#readers.get(id);
      const reader = known?.pid === pane.pid ? known : new ScreenReader(pane, findAgent(pane.agent), now);
      readers.set(id, reader);
      const interval = reader.intervalFor(pane, now);
      if (interval && interval < (this.#polls.get(id)?.intervalMs ?? Number.POSITIVE_INFINITY))
        wanted.set(interval, [...(wanted.get(interval) ?? []), id]);
    }
    this.#readers = readers;
    for (const [intervalMs, ids] of wanted) this.#poll(ids, intervalMs, now);
  }

  #poll(ids: string[], intervalMs: number, now: number): void {
    const poll = { intervalMs };
    const isCurrent = (id: string) => this.#polls.get(id) === poll;
    for (const id of ids) this.#polls.set(id, poll);
    const count = Math.ceil((POLL_MS - (now % POLL_MS)) / intervalMs);
    const onRound = (screens: Map<string, Screen>) => {
      for (const [id, screen] of screens)
        if (isCurrent(id)) attempt(this.#outside, () => this.#read(id, screen));
      if (this.#store.hasChanges) this.#onSample();
    };
    void this.#outside.pollScreens(ids, { count, intervalMs }, onRound).then(() => {
      for (const id of ids.filter(isCurrent)) this.#polls.delete(id);
    });
  }

  #read(id: string, screen: Screen): void {
    const at = this.#outside.now();
    const panes = this.#store.inPane(id);
    const [pane, reader] = [onScreen(panes), this.#readers.get(id)];
    if (!pane || reader?.pid !== pane.pid || !reader.intervalFor(pane, at)) return;
    for (const event of reader.read(pane, screen, screenRulesOf(pane.agent, this.#store.settings), at))
      this.#store.dispatch(pane.key, { ...event, at }, 'screen');
  }
}

/** How a run in print mode has ended, where neither a hook nor a transcript has said. */
export function outcomeOnScreen(outside: Outside, pane: Pane | undefined): AgentEvent[] {
  if (!pane || pane.evidence === 'hooks' || (pane.evidence === 'files' && pane.activity.turn !== 'none'))
    return [];
  const lines = textLines(outside.captureScreens([pane.id]).get(pane.id)?.lines ?? [], LAST_LINES);
  const detail = lines.findLast((line) => /^\W*(?:API )?(?:error|fatal)\b:/i.test(line));
  return [detail ? { type: 'turnFailed', detail } : { type: 'turnEnded' }];
}

// A dialog stays with the record that it was first given to, until it has gone.
function onScreen(panes: Pane[]): Pane | undefined {
  const pane = panes.find(({ activity }) => activity.dialog) ?? inFront(panes);
  return pane && !pane.runsOnce && !pane.activity.suspended && pane.evidence !== 'signal' ? pane : undefined;
}
