/** Runs an action once, at the earliest of the times that have been asked for since it last ran. */
export class Deadline {
  readonly #action: () => void;
  #timer: NodeJS.Timeout | undefined;
  #dueAt = Number.POSITIVE_INFINITY;

  constructor(action: () => void) {
    this.#action = action;
  }

  within(milliseconds: number): void {
    const dueAt = performance.now() + milliseconds;
    if (dueAt >= this.#dueAt) return;
    this.#dueAt = dueAt;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#dueAt = Number.POSITIVE_INFINITY;
      this.#action();
    }, milliseconds);
  }
}
