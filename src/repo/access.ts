import { isAhead } from './cache.ts';
import { isRefusal } from './github-error.ts';
import { type Health, outcomeOf } from './health.ts';
import { fullName, type Repository } from './remote-url.ts';

/** Keeps requests away from the repositories that have refused one, while the others are still asked. */
export class Access {
  readonly refusals: Health['refusals'];
  readonly #pauseMs: number | undefined;
  #wasAnswered = false;
  #wasBarred = false;

  constructor(refusals: Health['refusals'], pauseMs?: number) {
    this.refusals = { ...refusals };
    this.#pauseMs = pauseMs;
  }

  /** Whether finding no pull request means that there is none. A repository that is gone holds none. */
  get sawEverything(): boolean {
    return this.#wasAnswered && !this.#wasBarred;
  }

  isPaused(repository: Repository): boolean {
    return isAhead(this.refusals[fullName(repository)]?.pausedUntil ?? 0);
  }

  /** Undefined when the repository refuses, or has done so lately. */
  async ask<Value>(repository: Repository, request: () => Promise<Value>): Promise<Value | undefined> {
    const name = fullName(repository);
    try {
      if (!this.isPaused(repository)) {
        const value = await request();
        delete this.refusals[name];
        this.#wasAnswered = true;
        return value;
      }
    } catch (error) {
      if (!isRefusal(error)) throw error;
      this.refusals[name] = outcomeOf(error, this.#pauseMs);
    }
    this.#wasBarred ||= ![404, 410, 451].includes(this.refusals[name]?.status ?? 0);
    return undefined;
  }
}
