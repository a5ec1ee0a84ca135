import { type FSWatcher, watch } from 'node:fs';
import { dirname, join } from 'node:path';
import type { SessionFile } from '../../hooks/adapter.ts';
import { findAgent } from '../../hooks/agents.ts';
import { contained, logFault } from '../../ipc/faults.ts';
import type { TimedEvent } from '../../state/events.ts';
import type { Pane } from '../../state/pane.ts';
import { fileStamp } from '../../system/read.ts';
import { Tail } from '../../system/tail.ts';
import type { Store } from '../store.ts';

// What matters is in short lines, so the service can skip past a large tool result.
const TRANSCRIPT_BYTES = 512 << 10;

interface Following {
  key: string;
  transcript: Tail;
  /** Read from the transcript, and newer than the hook that is being applied. */
  queue: TimedEvent[];
  sessionPath?: string;
  stamp?: string;
  isParked?: boolean;
}

/** Follows each hooked agent's transcript and session file, for what its hooks miss. */
export class AgentFiles {
  readonly #store: Store;
  readonly #onChange: (id: string) => void;
  readonly #following = new Map<string, Following>();
  readonly #watchers = new Map<string, FSWatcher>();

  constructor(store: Store, onChange: (id: string) => void) {
    this.#store = store;
    this.#onChange = onChange;
  }

  /** Applies what the transcript holds up to a time, so that it stays in order with the hooks. */
  catchUp(id: string, until: number): void {
    const pane = this.#store.get(id);
    const following = pane && this.#follow(pane);
    const reader = findAgent(pane?.agent)?.transcript;
    if (!following || !reader) return;
    for (const line of contained(() => following.transcript.read()) ?? [])
      contained(() => following.queue.push(...reader.events(line)));
    const newer = following.queue.findIndex((event) => event.at > until);
    const due = following.queue.splice(0, newer < 0 ? following.queue.length : newer);
    for (const event of due) this.#store.dispatch(id, event, 'transcript');
  }

  /** Call this with an empty inbox: a session file can be ahead of a hook that waits there. */
  read(id: string): void {
    this.catchUp(id, Number.POSITIVE_INFINITY);
    const pane = this.#store.get(id);
    const sessionFile = findAgent(pane?.agent)?.sessionFile;
    const following = this.#following.get(id);
    if (pane && sessionFile && following)
      contained(() => this.#readSessionFile(pane, following, sessionFile));
  }

  /** An agent at rest is woken by a hook or a watcher, so its files are read only with `evenAtRest`. */
  readAll(evenAtRest: boolean): void {
    for (const id of this.#following.keys()) if (!this.#store.get(id)) this.#forget(id);
    for (const { id, state } of this.#store.all()) {
      const rests =
        (state === 'idle' || state === 'done' || state === 'error') && !this.#following.get(id)?.isParked;
      if (evenAtRest || !rests) this.read(id);
    }
  }

  #follow({ id, agent, pid, conversation, facts }: Pane): Following | undefined {
    const key = `${pid} ${conversation} ${facts.transcript}`;
    if (this.#following.get(id)?.key === key) return this.#following.get(id);
    this.#forget(id);
    if (!facts.transcript) return undefined;
    const sessionPath = findAgent(agent)?.sessionFile?.path(facts.transcript, pid);
    this.#following.set(id, {
      key,
      transcript: new Tail(facts.transcript, TRANSCRIPT_BYTES),
      queue: [],
      sessionPath,
    });
    return this.#following.get(id);
  }

  #readSessionFile(pane: Pane, following: Following, sessionFile: SessionFile): void {
    const { sessionPath = '' } = following;
    const stamp = fileStamp(sessionPath);
    if (!stamp)
      this.#store.dispatch(
        pane.id,
        { type: 'liveStatusRead', liveStatus: null, at: Date.now() },
        'session file',
      );
    const reading =
      stamp && (stamp !== following.stamp || following.isParked) ? sessionFile.read(sessionPath) : undefined;
    if (!reading) return;
    following.stamp = stamp;
    following.isParked = reading.parked !== undefined;
    if (!this.#watchers.has(pane.id)) this.#watch(pane.id, sessionPath);
    const own = pane.facts.transcript ?? '';
    const transcript = reading.parked?.conversation
      ? join(dirname(own), `${reading.parked.conversation}.jsonl`)
      : own;
    if (transcript !== following.transcript.path)
      following.transcript = new Tail(transcript, TRANSCRIPT_BYTES);
    for (const event of reading.events) this.#store.dispatch(pane.id, event, 'session file');
  }

  // Only a hint: the tick finds whatever a watcher misses.
  #watch(id: string, path: string): void {
    contained(() => this.#watchers.set(id, watch(path, () => this.#onChange(id)).on('error', logFault)));
  }

  #forget(id: string): void {
    this.#following.delete(id);
    this.#watchers.get(id)?.close();
    this.#watchers.delete(id);
  }
}
