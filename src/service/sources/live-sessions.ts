import type { Adapter, Session, SessionFiles, Sessions } from '../../hooks/adapter.ts';
import { findAgent } from '../../hooks/agents.ts';
import { configDirOf, programAt } from '../../hooks/program.ts';
import type { PaneEvent } from '../../state/events.ts';
import type { Pane } from '../../state/pane.ts';
import { descendants } from '../../system/process/table.ts';
import { fileStamp } from '../../system/read.ts';
import type { Store } from '../store.ts';
import type { AgentFiles } from './agent-files.ts';
import { processIn, processOf } from './locate-agent.ts';
import { attempt, type Outside } from './outside.ts';

// The time in which a change of conversation is noticed.
const NOTICED_MS = 2000;
const NO_TURN = { says: 'idle', lag: 0 } as const;

/** The session files of one process. */
interface Followed {
  pid: number;
  configDir: string;
  ownPid: number;
  args?: string[];
  stamp?: string;
  sessions?: Sessions;
  watch?: { path: string; watcher?: { close(): void } };
  /** By conversation, its transcript, and the status at which that was looked for. */
  transcripts: Map<string, { path: string; statusAt?: number }>;
}

interface Collaborators {
  files: AgentFiles;
  titleOf(id: string): string;
  onChange(key: string): void;
}

/** Reads from an agent's session files which conversations it holds, and the live status of each. */
export class LiveSessions {
  readonly #store: Store;
  readonly #outside: Outside;
  readonly #with: Collaborators;
  readonly #followed = new Map<string, Followed>();
  readonly #startedAt: number;

  constructor(store: Store, outside: Outside, collaborators: Collaborators) {
    this.#store = store;
    this.#outside = outside;
    this.#with = collaborators;
    this.#startedAt = outside.now();
    store.subscribe((_, { key, after }) => after || this.#forget(key));
  }

  /** Call this with an empty inbox: a session file can be ahead of a hook that waits there. */
  read(key: string): void {
    const pane = this.#store.get(key);
    const agent = findAgent(pane?.agent);
    const { sessionFiles } = agent ?? {};
    if (!pane || !agent || !sessionFiles || pane.job || pane.hasEnded || pane.evidence === 'signal') return;
    attempt(this.#outside, () => {
      const sessions = this.#sessionsOf(pane, agent, sessionFiles);
      if (sessions?.own || sessions?.folderToWatch) this.#apply(pane, sessions);
      else if (pane.evidence === 'screen') this.#tryInnerProcess(pane);
      else if (sessions) this.#dispatch(key, { type: 'liveStatusRead', liveStatus: null });
    });
  }

  #sessionsOf(pane: Pane, agent: Adapter, sessionFiles: SessionFiles): Sessions | undefined {
    const { files, processes } = this.#outside;
    const followed = this.#follow(pane, agent, sessionFiles);
    const { configDir, ownPid } = followed;
    const path = sessionFiles.path(configDir, ownPid);
    const stamp = fileStamp(path, files.stat);
    if (stamp === followed.stamp && followed.sessions && !followed.sessions.folderToWatch)
      return followed.sessions;
    const viewer = {
      configDir,
      pid: ownPid,
      started: processes.readsAreFree && !pane.byHand ? pane.started : undefined,
      args: () => (followed.args ??= processes.argumentsOf(pane.pid)),
      title: this.#with.titleOf(pane.id),
    };
    const sessions = sessionFiles.read(viewer, this.#outside);
    if (!sessions) return undefined;
    Object.assign(followed, { stamp, sessions });
    const watched = sessions.folderToWatch ?? (stamp && path);
    if (watched) this.#watch(pane.key, followed, watched);
    return sessions;
  }

  #follow(pane: Pane, agent: Adapter, sessionFiles: SessionFiles): Followed {
    const { key, pid, evidence, facts } = pane;
    const { processes } = this.#outside;
    const known = this.#followed.get(key);
    const byHook = evidence === 'hooks' && facts.transcript && sessionFiles.configDirOf(facts.transcript);
    // A launcher keeps its pid when it turns into the agent, but may change the variables.
    if (
      known?.pid === pid &&
      known.configDir === (byHook || known.configDir) &&
      !(evidence === 'screen' && processes.readsAreFree)
    )
      return known;
    this.#forget(key);
    const configDir = byHook || configDirOf(agent, processes, pid, facts.cwd);
    const followed = { pid, configDir, ownPid: processes.ownPidOf(pid), transcripts: new Map() };
    this.#followed.set(key, followed);
    return followed;
  }

  // A watcher only makes it quicker: the tick finds whatever one misses.
  #watch(key: string, followed: Followed, path: string): void {
    const { files, reportError } = this.#outside;
    if (followed.watch?.path === path || (!files.stat(path) && files.namesIn(path).length === 0)) return;
    followed.watch?.watcher?.close();
    const watcher = attempt(this.#outside, () =>
      files.watch(path, () => this.#with.onChange(key), reportError),
    );
    followed.watch = { path, watcher };
  }

  // The file is that of the agent itself, and not of a launcher or a shim that has its name.
  #tryInnerProcess(pane: Pane): void {
    const { processes } = this.#outside;
    const { key, id, agent, panePid, facts } = pane;
    if (!processes.readsAreFree && this.#outside.now() - pane.since > 2 * NOTICED_MS) return;
    const inner = descendants(processes, pane.pid)
      .slice(1)
      .find((pid) => programAt(processes, pid) === agent);
    const located = inner && processIn(this.#outside, { id, pid: panePid }, inner, agent);
    if (!located) return;
    this.#dispatch(key, { type: 'processFound', process: { ...located, key }, agent, cwd: facts.cwd ?? '' });
    this.read(key);
  }

  #apply(pane: Pane, { own, jobs }: Sessions): void {
    const { key, evidence } = pane;
    // A conversation that has been handed to the daemon has another id there, and is still the pane's own.
    const isAnother = evidence === 'files' && own && !own.job && own.conversation !== pane.conversation;
    if (evidence === 'screen' || isAnother) this.#open(pane, key, own);
    if (own) this.#update(pane, key, own);
    else this.#dispatch(key, { type: 'liveStatusRead', liveStatus: NO_TURN });
    this.#dispatch(key, { type: 'moved', isBehind: own ? !own.isOnScreen : jobs.length > 0 });
    if (jobs.length > 0 || this.#followed.get(key)?.sessions?.folderToWatch) this.#applyJobs(pane, jobs);
  }

  #applyJobs(viewer: Pane, jobs: Session[]): void {
    const shown = this.#store.inPane(viewer.id).filter(({ job, pid }) => job && pid === viewer.pid);
    for (const { key, job } of shown)
      if (!jobs.some((each) => each.job === job)) this.#dispatch(key, { type: 'gone' });
    for (const session of jobs) {
      const known = shown.find(({ job }) => job === session.job);
      const key = known?.key ?? this.#store.freeKey(viewer.id);
      if (known?.conversation !== session.conversation) this.#open(viewer, key, session);
      this.#update(viewer, key, session);
      this.#dispatch(key, { type: 'moved', isBehind: !session.isOnScreen });
    }
  }

  // The transcript is played from its start, for the goal. A turn that ended before anyone watched is no news.
  #open(viewer: Pane, key: string, session: Session | undefined): void {
    const now = this.#outside.now();
    const job = key === viewer.key ? undefined : session?.job;
    const opened = {
      process: processOf({ ...viewer, key }),
      agent: viewer.agent,
      conversation: session?.conversation,
      job,
    };
    this.#dispatch(key, { type: 'conversationOpened', evidence: 'files', ...opened }, 0);
    this.#dispatch(key, { type: 'described', details: { cwd: session?.cwd ?? viewer.facts.cwd } });
    if (session) this.#describe(viewer, key, session);
    this.#with.files.read(key, now);
    const isFirst = viewer.evidence === 'screen' && !job;
    const watchedFrom = Math.max(this.#startedAt, (isFirst && session?.startedAt) || now - NOTICED_MS);
    const { turnAt = 0 } = this.#store.get(key)?.activity ?? {};
    if (turnAt < watchedFrom) this.#dispatch(key, { type: 'historyRead' });
  }

  #update(viewer: Pane, key: string, session: Session): void {
    if (viewer.evidence !== 'hooks' || session.job) this.#describe(viewer, key, session);
    if (session.runsOnce) this.#dispatch(key, { type: 'foundToRunOnce' });
    const liveStatus = !session.job && this.#sharesItsFile(viewer) ? null : session.liveStatus;
    this.#dispatch(key, { type: 'liveStatusRead', liveStatus }, session.statusAt);
  }

  // Sandboxes have the same few pids, so two agents can write their status to one file.
  #sharesItsFile({ key }: Pane): boolean {
    const own = this.#followed.get(key);
    if (!own || own.ownPid === own.pid) return false;
    return [...this.#followed.values()].some(
      ({ pid, ownPid, configDir }) => pid !== own.pid && ownPid === own.ownPid && configDir === own.configDir,
    );
  }

  #describe(viewer: Pane, key: string, { conversation, statusAt, findTranscript }: Session): void {
    const transcripts = this.#followed.get(viewer.key)?.transcripts;
    const known = transcripts?.get(conversation);
    const path = known && known.statusAt === statusAt ? known.path : findTranscript();
    transcripts?.set(conversation, { path, statusAt });
    this.#dispatch(key, { type: 'described', details: { transcript: path } });
  }

  // A time in an agent's file can come from another clock, and no event may lie in the future.
  #dispatch(key: string, event: PaneEvent, at = Number.POSITIVE_INFINITY): void {
    this.#store.dispatch(key, { ...event, at: Math.min(at, this.#outside.now()) }, 'session file');
  }

  #forget(key: string): void {
    this.#followed.get(key)?.watch?.watcher?.close();
    this.#followed.delete(key);
  }
}
