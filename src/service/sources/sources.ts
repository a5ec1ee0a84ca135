import { readReport } from '../../hooks/agents.ts';
import type { Envelope, Message } from '../../ipc/messages.ts';
import { isMidTurn } from '../../state/states.ts';
import type { Store } from '../store.ts';
import { AgentFiles } from './agent-files.ts';
import { AgentHooks } from './agent-hooks.ts';
import { Discovery } from './discovery.ts';
import { checkProcesses, confirmProcesses } from './liveness.ts';
import { attempt, type Outside } from './outside.ts';
import { needsScreen, Screens } from './screens.ts';
import { Signals } from './signals.ts';
import { type Arrival, Visits } from './visits.ts';

/** The messages that the service deals with alone, since they say nothing of any pane. */
type ServiceOnly = { type: 'unload' | 'barOptionsChanged' | 'alertFailed' };

/** Turns messages, and what can be seen of each pane, into events for the store. */
export class Sources {
  readonly #store: Store;
  readonly #outside: Outside;
  readonly #files: AgentFiles;
  readonly #hooks: AgentHooks;
  readonly #discovery: Discovery;
  readonly #visits: Visits;
  readonly #screens: Screens;
  readonly #signals: Signals;
  /** Panes whose files are to be read once the inbox is empty. */
  readonly #panesToRead = new Set<string>();
  readonly #arrivals: Arrival[] = [];
  #mustListPanes = true;

  /** `wake` is called when there is news that came by no message. It should lead to a `followUp`. */
  constructor(store: Store, outside: Outside, wake: () => void) {
    this.#store = store;
    this.#outside = outside;
    this.#files = new AgentFiles(store, outside, (id) => {
      this.#panesToRead.add(id);
      wake();
    });
    this.#hooks = new AgentHooks(store, outside, this.#files, (id) => this.#panesToRead.add(id));
    this.#discovery = new Discovery(store, outside);
    this.#visits = new Visits(store, outside);
    this.#signals = new Signals(store, outside);
    this.#screens = new Screens(store, outside);
    store.subscribe(({ type }, { id, before, after }) => {
      // The pane that an agent or a signal has left may hold another agent already.
      if (type === 'gone' && before) this.#mustListPanes = true;
      // A title says only that a turn is over. Whether it failed is in the transcript.
      if (type === 'liveStatusRead' && after !== before) this.#panesToRead.add(id);
    });
    confirmProcesses(store, outside);
  }

  /** Whether anything may change by itself soon, without a message. */
  get isActive(): boolean {
    const mayChange = this.#store.all().some((pane) => isMidTurn(pane.state) || needsScreen(pane));
    return mayChange || this.#hooks.daemon.isSearching;
  }

  receive(message: Exclude<Message, ServiceOnly>, envelope: Envelope): void {
    switch (message.type) {
      case 'hook': {
        const parsed = readReport(message.channel, message.payload);
        if (parsed) this.#hooks.receive({ ...parsed, envelope });
        break;
      }
      case 'signal': {
        const tmuxPane = this.#discovery.listPanes(envelope.at).find(({ id }) => id === envelope.pane);
        if (tmuxPane) this.#signals.receive(tmuxPane, message.signal, envelope);
        break;
      }
      case 'result':
        if (this.#store.get(message.pane)?.conversation === message.conversation)
          this.#store.dispatch(message.pane, { ...message.event, at: envelope.at }, 'refresh');
        break;
      case 'markRead':
        this.#store.dispatch(message.pane, { type: 'markedRead', at: envelope.at }, 'command');
        break;
      // Messages from tmux can overtake each other, so tmux is asked how things stand now.
      case 'visit':
        this.#arrivals.push({ window: message.window, byTab: message.how === 'tab', at: envelope.at });
        this.#mustListPanes = true;
        break;
      case 'titleChanged':
      case 'placesChanged':
      case 'load':
      case 'wake':
      case 'ping':
        this.#mustListPanes = true;
        break;
      default:
        message satisfies never;
    }
  }

  /** Does what the messages so far call for. Call it once the inbox is empty. */
  followUp(): void {
    const { daemon } = this.#hooks;
    const now = this.#outside.now();
    if (this.#mustListPanes || daemon.isSearching) this.#listPanes(now);
    attempt(this.#outside, () => daemon.search(now));
    for (const id of this.#panesToRead) {
      this.#files.read(id);
      attempt(this.#outside, () => this.#discovery.readTitle(id, now));
    }
    this.#panesToRead.clear();
  }

  /** Starts no process, unless a pane's screen is being read or there is no /proc. */
  tick(isSlowTick: boolean): void {
    const [store, outside] = [this.#store, this.#outside];
    const now = outside.now();
    attempt(outside, () => checkProcesses(store, outside, isSlowTick));
    this.#files.readAll(isSlowTick);
    attempt(outside, () => this.#screens.sample(now));
    for (const { id } of store.all()) store.dispatch(id, { type: 'tick', at: now }, 'no sign of work');
    attempt(outside, () => this.#signals.dropSpent(now));
    // A command that the user lists may start without changing a title or a window's name.
    const mustPoll = isSlowTick && store.settings['screen.commands'].length > 0;
    if (this.#mustListPanes || mustPoll) this.#listPanes(now);
  }

  #listPanes(now: number): void {
    this.#mustListPanes = false;
    const arrivals = this.#arrivals.splice(0);
    attempt(this.#outside, () => this.#visits.update(this.#discovery.listPanes(now), arrivals, now));
  }
}
