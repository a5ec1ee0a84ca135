const ACTIVE_TICK_MS = 200;
const RESTING_TICK_MS = 1100;
const SLOW_TICK_MS = 1000;

/** The service's pulse: quick while something may change by itself, and slow at rest. */
export class Ticker {
  readonly #isActive: () => boolean;
  readonly #onTick: (isSlowTick: boolean) => void;
  #timer: NodeJS.Timeout | undefined;
  #isResting = false;
  #slowTickAt = Number.NEGATIVE_INFINITY;

  /** About one tick a second is a slow tick, for the checks that need no more. */
  constructor(isActive: () => boolean, onTick: (isSlowTick: boolean) => void) {
    this.#isActive = isActive;
    this.#onTick = onTick;
  }

  tick(): void {
    const isSlowTick = performance.now() - this.#slowTickAt >= SLOW_TICK_MS - ACTIVE_TICK_MS / 2;
    if (isSlowTick) this.#slowTickAt = performance.now();
    this.#onTick(isSlowTick);
    this.#schedule();
  }

  /** Call this after anything that may have ended a rest. */
  quickenIfActive(): void {
    if (this.#isResting && this.#isActive()) this.#schedule();
  }

  #schedule(): void {
    clearTimeout(this.#timer);
    this.#isResting = !this.#isActive();
    this.#timer = setTimeout(() => this.tick(), this.#isResting ? RESTING_TICK_MS : ACTIVE_TICK_MS);
  }
}
