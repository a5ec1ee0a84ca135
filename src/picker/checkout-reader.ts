import type { ListedView } from '../state/view.ts';
import type { CheckoutFacts } from './checkout-facts.ts';

const AT_ONCE = 3;
const AFTER_ACTIVITY_MS = 3000;
// The user can commit or push too, which no agent tells of.
const IN_VIEW_MS = 15_000;

interface Checkout {
  id: string;
  cwd: string;
  /** Changes when one of its agents does something. */
  activity: string;
  isInView: boolean;
}

/** Asks git about each checkout once, a few at a time, and again when the answer may have changed. */
export class CheckoutReader {
  readonly #onRead: (checkout: string, facts: CheckoutFacts) => void;
  readonly #readings = new Map<string, { activity: string; at: number }>();
  readonly #running = new Set<string>();
  #queue: Checkout[] = [];

  constructor(onRead: (checkout: string, facts: CheckoutFacts) => void) {
    this.#onRead = onRead;
  }

  update(views: ListedView[], isInView: (pane: string) => boolean): void {
    this.#queue = checkoutsOf(views, isInView)
      .filter((checkout) => this.#isDue(checkout))
      .sort((a, b) => Number(b.isInView) - Number(a.isInView));
    this.#startMore();
  }

  #isDue({ id, activity, isInView }: Checkout): boolean {
    const reading = this.#readings.get(id);
    if (!reading) return !this.#running.has(id);
    const age = Math.abs(Date.now() - reading.at);
    const isStale = activity === reading.activity ? age >= IN_VIEW_MS : age >= AFTER_ACTIVITY_MS;
    return isInView && isStale && !this.#running.has(id);
  }

  #startMore(): void {
    for (const checkout of this.#queue.splice(0, AT_ONCE - this.#running.size)) void this.#read(checkout);
  }

  async #read({ id, cwd, activity }: Checkout): Promise<void> {
    this.#running.add(id);
    const { readCheckoutFacts } = await import('./checkout-facts.ts');
    // A worktree can be deleted under its agent, whose row then does without.
    const facts = await readCheckoutFacts(cwd).catch(() => undefined);
    this.#readings.set(id, { activity, at: Date.now() });
    this.#running.delete(id);
    if (facts) this.#onRead(id, facts);
    this.#startMore();
  }
}

function checkoutsOf(views: ListedView[], isInView: (pane: string) => boolean): Checkout[] {
  const checkouts = new Map<string, Checkout>();
  for (const { checkout: id, cwd, pane, since, progress } of views) {
    if (!id || !cwd) continue;
    const checkout = checkouts.get(id) ?? { id, cwd, activity: '', isInView: false };
    checkout.activity += `${since}${progress}`;
    checkout.isInView ||= isInView(pane);
    checkouts.set(id, checkout);
  }
  return [...checkouts.values()];
}
