import { findAgent, KNOWN_DIALOGS } from '../../hooks/agents.ts';
import { isOutput, visibleDialog } from '../../signals/screen.ts';
import type { Pane } from '../../state/pane.ts';
import type { LiveStatus } from '../../state/parts.ts';
import type { Screen } from '../../tmux/capture.ts';
import type { Store } from '../store.ts';
import type { Outside } from './outside.ts';

const ACTIVE_MS = 400;
const QUIET_MS = 1000;
const ASLEEP_MS = 3000;
const ASLEEP_AFTER_MS = 60_000;
const IDLE_AFTER_MS = 1100;
// tmux gives the time of the last key in whole seconds.
const TYPING_MS = 1500;

interface Sample {
  screen: Screen;
  changedAt: number;
  /** How many samples in a row showed output. A single one is only a repaint. */
  streak: number;
}

/** Reads the screens of the panes for which there is no better evidence, and only those. */
export class Screens {
  readonly #store: Store;
  readonly #outside: Outside;
  #samples = new Map<string, Sample>();
  #sampledAt = 0;

  constructor(store: Store, outside: Outside) {
    this.#outside = outside;
    this.#store = store;
  }

  sample(now: number): void {
    const panes = this.#store.all().filter(needsScreen);
    if (panes.length === 0 || Math.abs(now - this.#sampledAt) < this.#interval(panes, now)) return;
    this.#sampledAt = now;
    const before = this.#samples;
    this.#samples = new Map();
    for (const [id, screen] of this.#outside.captureScreens(panes.map((pane) => pane.id))) {
      const sample = compare(before.get(id), screen, now);
      this.#samples.set(id, sample);
      const liveStatus = liveStatusOf(sample, this.#store.get(id)?.state === 'working', now);
      this.#store.dispatch(id, { type: 'liveStatusRead', liveStatus, at: now }, 'screen');
    }
  }

  #interval(panes: Pane[], now: number): number {
    const changedAt = Math.max(...panes.map(({ id }) => this.#samples.get(id)?.changedAt ?? now));
    if (now - changedAt < 2 * IDLE_AFTER_MS) return ACTIVE_MS;
    return now - changedAt < ASLEEP_AFTER_MS ? QUIET_MS : ASLEEP_MS;
  }
}

export function needsScreen(pane: Pane): boolean {
  return pane.evidence === 'screen' && !findAgent(pane.agent)?.titles && !pane.activity.suspended;
}

function compare(before: Sample | undefined, screen: Screen, now: number): Sample {
  if (!before) return { screen, changedAt: now, streak: 0 };
  const changed = before.screen.size === screen.size && isOutput(before.screen.lines, screen.lines);
  const typed = now - screen.typedAt < TYPING_MS;
  return {
    screen,
    changedAt: changed ? now : before.changedAt,
    streak: changed && !typed ? before.streak + 1 : 0,
  };
}

function liveStatusOf({ screen, changedAt, streak }: Sample, wasWorking: boolean, now: number): LiveStatus {
  const kind = visibleDialog(screen.lines, KNOWN_DIALOGS);
  if (kind) return { says: 'waiting', kind, lag: 0 };
  const busy = streak >= 2 || (wasWorking && now - changedAt < IDLE_AFTER_MS);
  return { says: busy ? 'busy' : 'ready', lag: 0 };
}
