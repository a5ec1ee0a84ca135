import type { PaneChange } from '../store.ts';

// After a few at once, one redraw in this time.
const PERIOD_MS = 15_000;
const AT_ONCE = 3;

/**
 * Holds back the steps of panes that no client shows. Setting any option redraws every client, and eight
 * agents would do that all the time for text that nobody sees. They go with the next redraw in any case.
 */
export class HiddenSteps {
  readonly #isDrawn: (id: string) => boolean;
  readonly #ids = new Set<string>();
  /** When the redraws so far would have been spent at the steady rate. */
  #spentUntil = 0;

  constructor(isDrawn: (id: string) => boolean) {
    this.#isDrawn = isDrawn;
  }

  add(id: string): void {
    this.#ids.add(id);
  }

  areDue(now: number): boolean {
    const mayRedraw = this.#spentUntil - now <= (AT_ONCE - 1) * PERIOD_MS;
    return [...this.#ids].some((id) => mayRedraw || this.#isDrawn(id));
  }

  take(): string[] {
    const ids = [...this.#ids];
    this.#ids.clear();
    return ids;
  }

  /** Call this for each redraw that only steps have caused. */
  count(now: number): void {
    this.#spentUntil = Math.min(Math.max(this.#spentUntil, now) + PERIOD_MS, now + AT_ONCE * PERIOD_MS);
  }
}

/** Whether no more has changed than does with every tool call. */
export function isOnlyStep({ before, after }: PaneChange): boolean {
  return (
    before?.state === 'working' &&
    after !== undefined &&
    differsOnlyIn(before, after, ['activity', 'facts']) &&
    differsOnlyIn(before.activity, after.activity, ['lastCall', 'asksUser']) &&
    differsOnlyIn(before.facts, after.facts, ['progress', 'context', 'cost', 'tokens'])
  );
}

/** Whether such a change alters anything that is shown. */
export function isVisibleStep({ before, after }: PaneChange): boolean {
  if (!before || !after || !differsOnlyIn(before.facts, after.facts, ['progress'])) return true;
  return !differsOnlyIn(before.facts.progress, after.facts.progress, ['newest', 'reply']);
}

function differsOnlyIn<Value extends object>(a: Value, b: Value, fields: (keyof Value)[]): boolean {
  const keys = Object.keys({ ...a, ...b }) as (keyof Value)[];
  return keys.every((key) => fields.includes(key) || a[key] === b[key]);
}
