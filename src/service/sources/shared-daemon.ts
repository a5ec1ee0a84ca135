// One daemon can run the hooks of many panes, as Codex's does, and its hooks cannot say which pane they
// are for. A conversation is bound to a pane when its prompt appears there and the title starts to spin.
import { type Pane, withoutConversation } from '../../state/pane.ts';
import { capturePanes } from '../../tmux/capture.ts';
import type { Store } from '../store.ts';
import { cwdOf, type Delivery, unmatchedHookOf } from './received-hook.ts';

// Until then only both signs together count, since the right pane may not have drawn yet.
const PATIENCE_MS = 700;
const GIVE_UP_MS = 4000;
const PROMPT_SAMPLE = 30;

export class SharedDaemon {
  readonly #store: Store;
  readonly #apply: (pane: Pane, delivery: Delivery) => void;
  readonly #unbound = new Map<string | undefined, Delivery[]>();

  constructor(store: Store, apply: (pane: Pane, delivery: Delivery) => void) {
    this.#store = store;
    this.#apply = apply;
  }

  get isSearching(): boolean {
    return this.#unbound.size > 0;
  }

  receive(delivery: Delivery): void {
    const { conversation, boundary } = delivery.report;
    const held = this.#unbound.get(conversation);
    const bound = this.#store.all().find((pane) => pane.conversation === conversation);
    if (held) held.push(delivery);
    // A conversation that opens again may have been resumed in another pane.
    else if (bound && boundary !== 'opens') this.#apply(bound, delivery);
    else if (boundary === 'opens' || promptOf(delivery)) this.#unbound.set(conversation, [delivery]);
  }

  /** Tries to bind the conversations that have no pane. The store must hold every pane that runs the agent. */
  search(now: number): void {
    for (const [conversation, deliveries] of this.#unbound) {
      const opening = deliveries.find(promptOf) ?? deliveries[0];
      if (!opening) continue;
      const age = Math.abs(now - opening.message.at);
      const pane = this.#choose(opening, age > PATIENCE_MS);
      if (!pane && age < GIVE_UP_MS) continue;
      this.#unbound.delete(conversation);
      if (!pane) this.#store.addStray(unmatchedHookOf(opening, 'no single pane showed its prompt'));
      else this.#bind(pane, conversation, deliveries, now);
    }
  }

  #bind(pane: Pane, conversation: string | undefined, deliveries: Delivery[], now: number): void {
    for (const former of this.#store
      .all()
      .filter((each) => each.conversation === conversation && each.id !== pane.id)) {
      this.#store.put(withoutConversation(former, now), 'hook: conversation moved');
    }
    for (const delivery of deliveries) this.#apply(pane, delivery);
  }

  #choose(delivery: Delivery, isLate: boolean): Pane | undefined {
    const prompt = squeeze(promptOf(delivery) ?? '').slice(0, PROMPT_SAMPLE);
    const isFree = (pane: Pane) =>
      pane.activity.turn !== 'running' || pane.conversation === delivery.report.conversation;
    const pool = this.#store.all().filter((pane) => pane.agent === delivery.agent.name && isFree(pane));
    if (!prompt || pool.length === 0) return undefined;

    const screens = capturePanes(pool.map(({ id }) => id));
    const shows = (pane: Pane) => squeeze(screens.get(pane.id)?.lines.join('') ?? '').includes(prompt);
    const stirred = ({ activity: { liveStatus } }: Pane) =>
      !!liveStatus && liveStatus.at > delivery.message.at - 1000;
    const sure = pool.filter((pane) => shows(pane) && stirred(pane));
    if (sure.length === 1 || !isLate) return only(sure);

    const nearby = (sure.length > 0 ? sure : pool).filter((pane) => pane.facts.cwd === cwdOf(delivery));
    return only(nearby.filter((pane) => stirred(pane) || (!pane.activity.liveStatus && shows(pane))));
  }
}

function promptOf({ report }: Delivery): string | undefined {
  return report.events.find((event) => event.type === 'turnStarted')?.prompt;
}

// The screen wraps and indents a prompt.
function squeeze(text: string): string {
  return text.slice(0, 100_000).replace(/\s+/g, '');
}

function only<Item>(items: Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}
