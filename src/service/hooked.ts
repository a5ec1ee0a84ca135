import { newPane, type Pane, withoutConversation } from '../state/pane.ts';
import { loadFolders, loadSummary } from '../summarize/saved.ts';
import { processes } from '../system/processes.ts';
import { listPanes } from '../tmux/panes.ts';
import { type Delivery, strayOf } from './delivery.ts';
import { findSeat, type Seat, seatIn } from './owner.ts';
import { SharedDaemon } from './shared-daemon.ts';
import type { Store } from './store.ts';
import type { Witnesses } from './witnesses.ts';

/** Applies what hooks report to the pane that they are really about. */
export class Hooked {
  /** By pane, the process that runs its hooks. */
  readonly senders = new Map<string, number>();
  readonly daemon: SharedDaemon;
  readonly #store: Store;
  readonly #witnesses: Witnesses;
  readonly #onApplied: (id: string) => void;

  constructor(store: Store, witnesses: Witnesses, onApplied: (id: string) => void) {
    this.#onApplied = onApplied;
    this.#store = store;
    this.#witnesses = witnesses;
    this.daemon = new SharedDaemon(store, (seat, delivery) => this.#apply(seat, delivery));
  }

  receive(delivery: Delivery): void {
    const { agent, report, message } = delivery;
    const known = this.#store.all().find((pane) => isSender(pane, delivery));
    if (!known && message.pid && agent.isSharedDaemon?.(processes.argumentsOf(message.pid))) {
      this.daemon.receive(delivery);
      return;
    }
    const seat = known ?? this.#locate(delivery);
    if (typeof seat !== 'string') this.#apply(seat, delivery);
    else if (report.boundary !== 'closes') this.#store.addStray(strayOf(delivery, seat));
  }

  #locate({ agent, message }: Delivery): Seat | string {
    if (message.pid) return findSeat(this.#store, agent.name, message.pid);
    // A payload piped in by hand has no agent process, so its word is all there is.
    const pane = listPanes().find(({ id }) => id === message.pane);
    const incumbent = pane && this.#store.get(pane.id);
    if (incumbent?.evidence === 'hooks' && incumbent.pid !== incumbent.root)
      return 'another agent has its pane';
    return (pane && seatIn(pane)) ?? 'it names no process and no pane';
  }

  #apply({ id, pid, started, root }: Seat, { agent, report, message }: Delivery): void {
    const { at } = message;
    const current = this.#store.get(id);
    const before = current?.evidence === 'hooks' && current.pid === pid ? current : undefined;
    const occupant = { id, pid, started, root, agent: agent.name, evidence: 'hooks' } as const;
    if (report.boundary === 'closes') {
      if (before && before.session === report.session)
        this.#store.put(withoutConversation(before, at), 'hook: conversation ended');
      return;
    }
    if (before?.formerSession === report.session && report.boundary !== 'opens') return;
    if (before?.session !== report.session) {
      const formerSession = before?.session ?? before?.formerSession;
      const pane = newPane({ ...occupant, session: report.session }, at);
      const facts = {
        ...loadSummary(agent.name, report.session),
        folders: loadFolders(agent.name, report.session),
      };
      this.#store.put(
        { ...pane, facts, formerSession: formerSession === report.session ? undefined : formerSession },
        'hook: conversation began',
      );
    }
    if (message.pid) this.senders.set(id, message.pid);
    this.#witnesses.catchUp(id, at);
    for (const event of report.events) this.#store.dispatch(id, { ...event, at }, 'hook');
    this.#onApplied(id);
  }
}

function isSender(pane: Pane, { agent, message }: Delivery): boolean {
  if (pane.evidence !== 'hooks' || pane.agent !== agent.name) return false;
  return message.pid ? pane.pid === message.pid : pane.id === message.pane && pane.pid === pane.root;
}
