import { contained } from '../../ipc/faults.ts';
import type { Message, Note } from '../../ipc/messages.ts';
import { isMidTurn } from '../../state/states.ts';
import { HAS_PROC } from '../../system/process/processes.ts';
import { RefreshSchedule } from '../outputs/refresh-schedule.ts';
import type { Store } from '../store.ts';
import { AgentFiles } from './agent-files.ts';
import { AgentHooks } from './agent-hooks.ts';
import { Discovery } from './discovery.ts';
import { checkProcesses } from './liveness.ts';
import type { Delivery } from './received-hook.ts';
import { needsSampling, Screens } from './screens.ts';
import { Signals } from './signals.ts';
import { type Arrival, Visits } from './visits.ts';

/** Gathers every kind of evidence into the store. */
export class Sources {
  readonly #store: Store;
  readonly #witnesses: AgentFiles;
  readonly #hooked: AgentHooks;
  readonly #survey: Discovery;
  readonly #visits: Visits;
  readonly #sampler: Screens;
  readonly #signals: Signals;
  readonly #refreshes: RefreshSchedule;
  /** Panes whose files should be read once the inbox is empty. */
  readonly #stirred = new Set<string>();
  #arrivals: Arrival[] = [];
  #needsSurvey = true;

  constructor(store: Store, wake: () => void) {
    this.#store = store;
    this.#witnesses = new AgentFiles(store, (id) => {
      this.#stirred.add(id);
      wake();
    });
    this.#hooked = new AgentHooks(store, this.#witnesses, (id) => this.#stirred.add(id));
    this.#survey = new Discovery(store);
    this.#visits = new Visits(store);
    this.#signals = new Signals(store);
    this.#sampler = new Screens(store);
    this.#refreshes = new RefreshSchedule(store, this.#hooked.senders);
  }

  /** Whether anything may change by itself soon, without a message. */
  get isActive(): boolean {
    const moves = this.#store.all().some((pane) => isMidTurn(pane.state) || needsSampling(pane));
    return moves || this.#hooked.daemon.isSearching;
  }

  hook(delivery: Delivery): void {
    this.#hooked.receive(delivery);
  }

  note(note: Note, message: Message): void {
    const { at } = message;
    if (note.type === 'signal') {
      const place = this.#survey.take(at).find(({ id }) => id === message.pane);
      if (place) this.#signals.receive(place, note.signal, message);
    } else if (this.#store.get(note.pane)?.conversation === note.conversation) {
      this.#store.dispatch(note.pane, { ...note.event, at }, 'refresh');
      const pane = this.#store.get(note.pane);
      if (pane && note.event.type === 'repoRead') this.#refreshes.repoWasRead(pane, at);
    }
  }

  /** Something changed in tmux. Notices can overtake each other, so tmux is asked for the truth. */
  lookAround(arrival?: Arrival): void {
    this.#needsSurvey = true;
    if (arrival) this.#arrivals.push(arrival);
  }

  /** Follows up on the messages so far. */
  digest(now: number): void {
    const { daemon } = this.#hooked;
    if (this.#needsSurvey || daemon.isSearching) this.#takeSurvey(now);
    contained(() => daemon.search(now));
    for (const id of this.#stirred) {
      this.#witnesses.read(id);
      this.#survey.readTitle(id, now);
    }
    this.#stirred.clear();
  }

  /** Starts no process, unless a pane's screen is being read or there is no /proc. */
  tick(now: number, isSlowTick: boolean): void {
    const store = this.#store;
    checkProcesses(store, now, ({ state, activity }) => {
      const isLive = isMidTurn(state) || activity.suspended;
      return HAS_PROC ? isLive || isSlowTick : isLive && isSlowTick;
    });
    this.#witnesses.readAll(isSlowTick);
    contained(() => this.#sampler.sample(now));
    for (const { id } of store.all()) store.dispatch(id, { type: 'tick', at: now }, 'no sign of work');
    this.#signals.dropSpent(now);
    // The pane that an agent or a signal has left may hold another agent already.
    if (store.takeRemovals()) this.#takeSurvey(now);
    if (!isSlowTick) return;
    this.#refreshes.check(now);
    // A command that the user lists may start without changing a title or a window's name.
    if (store.settings['screen.commands'].length > 0) this.#takeSurvey(now);
  }

  #takeSurvey(now: number): void {
    this.#needsSurvey = false;
    const arrivals = this.#arrivals.splice(0);
    for (const id of this.#visits.update(this.#survey.take(now), arrivals, now))
      this.#refreshes.visited(id, now);
  }
}
