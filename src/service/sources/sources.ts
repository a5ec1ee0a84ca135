import { readReport } from '../../hooks/agents.ts';
import type { Envelope, Message } from '../../ipc/messages.ts';
import type { Pane } from '../../state/pane.ts';
import { inFront } from '../../state/several.ts';
import type { TmuxPane } from '../../tmux/panes.ts';
import type { Store } from '../store.ts';
import type { Pace } from '../ticker.ts';
import { AgentFiles } from './agent-files.ts';
import { AgentHooks } from './agent-hooks.ts';
import { Conversations } from './conversations.ts';
import { Discovery } from './discovery.ts';
import { LiveSessions } from './live-sessions.ts';
import { checkProcesses, confirmProcesses } from './liveness.ts';
import { attempt, type Outside } from './outside.ts';
import { outcomeOnScreen, Screens } from './screens.ts';
import { Signals } from './signals.ts';
import { type Arrival, Visits } from './visits.ts';

/** The messages that the service deals with alone, since they say nothing of any pane. */
type ServiceOnly = { type: 'unload' | 'barOptionsChanged' | 'alertFailed' | 'testAlert' };

// A dialog or another turn can follow a change of state at once, and a live status can trail it by this long.
const UNSETTLED_MS = 1800;

/** Turns messages, and what can be seen of each pane, into events for the store. */
export class Sources {
  readonly #store: Store;
  readonly #outside: Outside;
  readonly #files: AgentFiles;
  readonly #sessions: LiveSessions;
  readonly #conversations: Conversations;
  readonly #hooks: AgentHooks;
  readonly #discovery: Discovery;
  readonly #visits: Visits;
  readonly #screens: Screens;
  readonly #signals: Signals;
  /** The records whose files are to be read once the inbox is empty. */
  readonly #toRead = new Set<string>();
  readonly #arrivals: Arrival[] = [];
  #mustListPanes = true;

  /** `wake` is called when there is news that came by no message. It should lead to a `followUp`. */
  constructor(store: Store, outside: Outside, wake: () => void) {
    this.#store = store;
    this.#outside = outside;
    this.#discovery = new Discovery(store, outside, () => {
      this.#mustListPanes = true;
      queueMicrotask(wake);
    });
    this.#files = new AgentFiles(store, outside);
    this.#sessions = new LiveSessions(store, outside, {
      files: this.#files,
      titleOf: (id) => this.#discovery.tmuxPanes.get(id)?.title ?? '',
      onChange: (key) => {
        this.#toRead.add(key);
        wake();
      },
    });
    this.#conversations = new Conversations(store, outside, this.#files, (key) => this.#toRead.add(key));
    this.#hooks = new AgentHooks(store, outside, this.#conversations, () => this.listPanes(outside.now()));
    this.#visits = new Visits(store, outside);
    this.#signals = new Signals(store, outside);
    this.#screens = new Screens(store, outside, wake);
    store.subscribe(({ type }, { key, before, after }) => {
      // What is in view has to be known for a new record, and a pane that one has left is searched again.
      if (!before !== !after) this.#mustListPanes = true;
      // A live status says only that a turn is over. Whether it failed is in the transcript.
      if (type === 'processFound' || (type === 'liveStatusRead' && after !== before)) this.#toRead.add(key);
    });
    confirmProcesses(store, outside);
  }

  get pace(): Pace {
    const [panes, now] = [this.#store.all(), this.#outside.now()];
    if (this.#hooks.daemon.isSearching || panes.some((pane) => isUnsettled(pane, now))) return 'unsettled';
    return panes.some(({ state }) => state === 'working') ? 'working' : 'resting';
  }

  /** As last listed. Each listing is a new map. */
  get tmuxPanes(): ReadonlyMap<string, TmuxPane> {
    return this.#discovery.tmuxPanes;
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
        for (const { key } of this.#store.inPane(message.pane))
          this.#store.dispatch(key, { type: 'markedRead', at: envelope.at }, 'command');
        break;
      case 'markUnread': {
        const { key = '' } = inFront(this.#store.inPane(message.pane)) ?? {};
        this.#store.dispatch(key, { type: 'markedUnread', at: envelope.at }, 'command');
        break;
      }
      // Messages from tmux can overtake each other, so tmux is asked how things stand now.
      case 'visit':
        this.#arrivals.push({ ...message, byTab: message.how === 'tab', at: envelope.at });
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

  /** Does what the messages so far call for. `takenAt` is when the inbox was found empty. */
  followUp(takenAt: number): void {
    const { daemon } = this.#hooks;
    const now = this.#outside.now();
    if (this.#mustListPanes || daemon.isSearching) this.listPanes(now);
    attempt(this.#outside, () => daemon.search(now));
    for (const key of this.#toRead) {
      this.#files.read(key, takenAt);
      this.#sessions.read(key);
      attempt(this.#outside, () => this.#discovery.readTitle(key, now));
    }
    this.#toRead.clear();
  }

  /** Starts no process, unless screens are being read or there is no /proc. */
  tick(isSlowTick: boolean, takenAt: number): void {
    const [store, outside] = [this.#store, this.#outside];
    const now = outside.now();
    if (isSlowTick) attempt(outside, () => this.#discovery.watchForStarts());
    for (const { key } of store.all().filter((pane) => isSlowTick || isUnsettled(pane, now))) {
      this.#files.read(key, takenAt, isSlowTick);
      if (isSlowTick) this.#sessions.read(key);
    }
    const isDue = (pane: Pane) => this.#discovery.mayHaveChanged(pane, isSlowTick);
    attempt(outside, () => checkProcesses(store, outside, isDue, (pane) => this.#end(pane)));
    for (const { key } of store.all()) store.dispatch(key, { type: 'tick', at: now }, 'no sign of work');
    attempt(outside, () => this.#signals.dropSpent(now));
    this.#conversations.dropSpent(now);
    this.followUp(takenAt);
    attempt(outside, () => this.#screens.plan(now));
  }

  #end({ key, id, runsOnce }: Pane): void {
    const at = this.#outside.now();
    const inView = this.#discovery.tmuxPanes.get(id)?.inView ?? false;
    if (runsOnce && !inView) {
      this.#files.read(key, at);
      for (const event of outcomeOnScreen(this.#outside, this.#store.get(key)))
        this.#store.dispatch(key, { ...event, at }, 'screen');
    }
    this.#store.dispatch(key, { type: 'processEnded', inView, at }, 'process');
  }

  listPanes(now: number): void {
    const arrivals = this.#arrivals.splice(0);
    attempt(this.#outside, () => this.#visits.update(this.#discovery.listPanes(now), arrivals, now));
    this.#mustListPanes = false;
  }
}

function isUnsettled({ since, activity: { turnAt, liveStatus } }: Pane, now: number): boolean {
  return [since, turnAt, liveStatus?.at ?? 0].some((at) => Math.abs(now - at) < UNSETTLED_MS);
}
