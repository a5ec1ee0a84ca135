import type { Report } from '../../hooks/adapter.ts';
import { identifyRunner } from '../../hooks/hook-runner.ts';
import { newPane, type Pane, withoutConversation } from '../../state/pane.ts';
import { loadFolders, loadSummary } from '../../summarize/saved.ts';
import { processes } from '../../system/process/processes.ts';
import { clean } from '../../text/clean.ts';
import { listPanes } from '../../tmux/panes.ts';
import type { Store } from '../store.ts';
import type { AgentFiles } from './agent-files.ts';
import { findSeat, type Seat, seatIn } from './locate-agent.ts';
import { type Delivery, unmatchedHookOf } from './received-hook.ts';
import { SharedDaemon } from './shared-daemon.ts';

/** Applies what hooks report to the pane that they are really about. */
export class AgentHooks {
  /** By pane, the process that runs its hooks. */
  readonly senders = new Map<string, number>();
  readonly daemon: SharedDaemon;
  readonly #store: Store;
  readonly #witnesses: AgentFiles;
  readonly #onApplied: (id: string) => void;

  constructor(store: Store, witnesses: AgentFiles, onApplied: (id: string) => void) {
    this.#onApplied = onApplied;
    this.#store = store;
    this.#witnesses = witnesses;
    this.daemon = new SharedDaemon(store, (seat, delivery) => this.#apply(seat, delivery));
  }

  receive(delivery: Delivery): void {
    const { agent, report, message } = delivery;
    const isKnown =
      message.pid && this.#store.all().some(({ conversation }) => conversation === report.conversation);
    const sender = isKnown ? { pid: message.pid } : identifyRunner(agent, report, message);
    if ('pid' in sender && sender.pid !== 0) {
      this.#route({ ...delivery, message: { ...message, pid: sender.pid } });
      return;
    }
    const runner = 'impostor' in sender ? clean(sender.impostor, 24) : 'another program';
    this.#store.addStray(unmatchedHookOf(delivery, `${runner} ran this hook, and is not ${agent.label}`));
  }

  #route(delivery: Delivery): void {
    const { agent, report, message } = delivery;
    const known = this.#store.all().find((pane) => isSender(pane, delivery));
    if (!known && message.pid && agent.isSharedDaemon?.(processes.argumentsOf(message.pid))) {
      this.daemon.receive(delivery);
      return;
    }
    const seat = known ?? this.#locate(delivery);
    if (typeof seat !== 'string') this.#apply(seat, delivery);
    else if (report.boundary !== 'closes') this.#store.addStray(unmatchedHookOf(delivery, seat));
  }

  #locate({ agent, message }: Delivery): Seat | string {
    if (message.pid) return findSeat(this.#store, agent.name, message.pid);
    // A payload piped in by hand has no agent process, so its word is all there is.
    const pane = listPanes().find(({ id }) => id === message.pane);
    const incumbent = pane && this.#store.get(pane.id);
    if (incumbent?.evidence === 'hooks' && !incumbent.byHand) return 'another agent has its pane';
    return (pane && seatIn(pane)) ?? 'it names no process and no pane';
  }

  #apply(seat: Seat, delivery: Delivery): void {
    const { report, message } = delivery;
    const { id } = seat;
    const current = this.#store.get(id);
    const before = current?.evidence === 'hooks' && current.pid === seat.pid ? current : undefined;
    const isSameConversation = before?.conversation === report.conversation;
    if (report.boundary === 'closes') {
      if (before && isSameConversation)
        this.#store.put(withoutConversation(before, message.at), 'hook: conversation ended');
      return;
    }
    if (isLate(report, before)) return;
    if (!isSameConversation)
      this.#store.put(openConversation(seat, delivery, before), 'hook: conversation began');
    if (message.pid) this.senders.set(id, message.pid);
    this.#witnesses.catchUp(id, message.at);
    for (const event of report.events) this.#store.dispatch(id, { ...event, at: message.at }, 'hook');
    this.#onApplied(id);
  }
}

// Only an opening or a prompt shows that a conversation which had ended is back.
function isLate({ conversation, boundary, events }: Report, pane: Pane | undefined): boolean {
  return (
    pane?.formerConversation === conversation &&
    boundary !== 'opens' &&
    !events.some(({ type }) => type === 'turnStarted')
  );
}

function openConversation(
  { id, pid, started, root }: Seat,
  { agent, report, message }: Delivery,
  before?: Pane,
): Pane {
  const { conversation } = report;
  const formerConversation = [before?.conversation, before?.formerConversation].find(
    (former) => former && former !== conversation,
  );
  const occupant = {
    id,
    pid,
    started,
    root,
    agent: agent.name,
    conversation,
    formerConversation,
    byHand: !message.pid,
  };
  const facts = { ...loadSummary(agent.name, conversation), folders: loadFolders(agent.name, conversation) };
  return { ...newPane({ ...occupant, evidence: 'hooks' }, message.at), facts };
}

function isSender(pane: Pane, { agent, message }: Delivery): boolean {
  if (pane.evidence !== 'hooks' || pane.agent !== agent.name) return false;
  return message.pid ? pane.pid === message.pid : pane.id === message.pane && pane.byHand === true;
}
