// Each time that the service wakes costs about a millisecond, whatever it then does.
const TICK_MS = { unsettled: 200, working: 900, resting: 1200 };
const SLOW_TICK_MS = 800;

export type Pace = keyof typeof TICK_MS;

/** The service's pulse: quick just after a change, since others may follow, and slow otherwise. */
export class Ticker {
  readonly #pace: () => Pace;
  readonly #onTick: (isSlowTick: boolean) => void;
  #timer: NodeJS.Timeout | undefined;
  #delay = 0;
  #slowTickAt = Number.NEGATIVE_INFINITY;

  /** About one tick a second is a slow tick, for the checks that need no more. */
  constructor(pace: () => Pace, onTick: (isSlowTick: boolean) => void) {
    this.#pace = pace;
    this.#onTick = onTick;
  }

  tick(): void {
    const isSlowTick = performance.now() - this.#slowTickAt >= SLOW_TICK_MS;
    if (isSlowTick) this.#slowTickAt = performance.now();
    this.#onTick(isSlowTick);
    this.#schedule();
  }

  /** Call this after anything that may have changed the pace. */
  quickenIfUnsettled(): void {
    if (this.#delay > TICK_MS.unsettled && this.#pace() === 'unsettled') this.#schedule();
  }

  #schedule(): void {
    clearTimeout(this.#timer);
    this.#delay = TICK_MS[this.#pace()];
    this.#timer = setTimeout(() => this.tick(), this.#delay);
  }
}
