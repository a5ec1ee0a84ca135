import type { SessionFile } from '../../hooks/adapter.ts';
import { findAgent } from '../../hooks/agents.ts';
import type { TimedEvent } from '../../state/events.ts';
import type { Pane } from '../../state/pane.ts';
import { fileStamp } from '../../system/read.ts';
import { Tail } from '../../system/tail.ts';
import type { Store } from '../store.ts';
import { attempt, type Outside } from './outside.ts';

// What matters is in short lines, so the service can skip past a large tool result.
const TRANSCRIPT_BYTES = 512 << 10;

/** How far one pane's files have been read. */
interface Position {
  /** The process, conversation and transcript that this is about. */
  key: string;
  transcript: Tail;
  /** Read from the transcript, and newer than the hook that is being applied. */
  queue: TimedEvent[];
  sessionFile?: string;
  stamp?: string;
  sideStamp?: string;
  watcher?: { close(): void };
  /** The conversation goes on in another process, so its status changes without the pane's own file changing. */
  isElsewhere?: boolean;
}

/** Follows each hooked agent's transcript and session file, for what its hooks miss. */
export class AgentFiles {
  readonly #store: Store;
  readonly #outside: Outside;
  readonly #onChange: (id: string) => void;
  readonly #positions = new Map<string, Position>();

  constructor(store: Store, outside: Outside, onChange: (id: string) => void) {
    this.#store = store;
    this.#outside = outside;
    this.#onChange = onChange;
  }

  /** Applies what the transcript holds up to a time, so that it stays in order with the hooks. */
  catchUp(id: string, until: number): void {
    const pane = this.#store.get(id);
    const position = pane && this.#positionOf(pane);
    const reader = findAgent(pane?.agent)?.transcript;
    if (!position || !reader) return;
    for (const line of attempt(this.#outside, () => position.transcript.read()) ?? [])
      attempt(this.#outside, () => position.queue.push(...reader.events(line)));
    const newer = position.queue.findIndex((event) => event.at > until);
    const due = position.queue.splice(0, newer < 0 ? position.queue.length : newer);
    this.#dispatch(id, withoutOvertaken(due), 'transcript');
  }

  /** Call this with an empty inbox: a session file can be ahead of a hook that waits there. */
  read(id: string): void {
    attempt(this.#outside, () => {
      this.catchUp(id, Number.POSITIVE_INFINITY);
      const pane = this.#store.get(id);
      const sessionFile = findAgent(pane?.agent)?.sessionFile;
      const position = this.#positions.get(id);
      if (pane && position) this.#readSideFiles(pane, position);
      if (pane && sessionFile && position) this.#readSessionFile(pane, position, sessionFile);
    });
  }

  /** A hook or a watcher tells when an agent at rest starts again, so its files are read only with `evenAtRest`. */
  readAll(evenAtRest: boolean): void {
    for (const id of this.#positions.keys()) if (!this.#store.get(id)) this.#forget(id);
    for (const { id, state } of this.#store.all()) {
      const rests = ['idle', 'done', 'error'].includes(state) && !this.#positions.get(id)?.isElsewhere;
      if (evenAtRest || !rests) this.read(id);
    }
  }

  #positionOf({ id, agent, pid, conversation, facts }: Pane): Position | undefined {
    const key = `${pid} ${conversation} ${facts.transcript}`;
    if (this.#positions.get(id)?.key === key) return this.#positions.get(id);
    this.#forget(id);
    if (!facts.transcript) return undefined;
    const sessionFile = findAgent(agent)?.sessionFile?.path(facts.transcript, pid);
    this.#positions.set(id, { key, transcript: this.#tail(facts.transcript), queue: [], sessionFile });
    return this.#positions.get(id);
  }

  #readSideFiles({ id, agent, conversation = '' }: Pane, position: Position): void {
    const { files } = this.#outside;
    const sideFiles = findAgent(agent)?.sideFiles;
    const paths = sideFiles?.paths(position.transcript.path, conversation, files) ?? [];
    const stamp = paths.map((path) => fileStamp(path, files.stat)).join();
    if (!sideFiles || stamp === (position.sideStamp ?? '')) return;
    position.sideStamp = stamp;
    this.#dispatch(id, sideFiles.read(paths, conversation, files), 'side file');
  }

  #readSessionFile({ id, facts }: Pane, position: Position, sessionFile: SessionFile): void {
    const { files, now, reportError } = this.#outside;
    const { sessionFile: path = '' } = position;
    const stamp = fileStamp(path, files.stat);
    if (!stamp) this.#dispatch(id, [{ type: 'liveStatusRead', liveStatus: null, at: now() }], 'session file');
    const mayHaveChanged = stamp && (stamp !== position.stamp || position.isElsewhere);
    const content = mayHaveChanged ? sessionFile.read(path, this.#outside) : undefined;
    if (!content) return;
    position.stamp = stamp;
    position.isElsewhere = content.elsewhere !== undefined;
    // A watcher only makes it quicker: the tick finds whatever one misses.
    position.watcher ??= attempt(this.#outside, () =>
      files.watch(path, () => this.#onChange(id), reportError),
    );
    const own = facts.transcript ?? '';
    const transcript = content.elsewhere?.transcriptBeside(own) ?? own;
    if (transcript !== position.transcript.path) position.transcript = this.#tail(transcript);
    this.#dispatch(id, content.events, 'session file');
  }

  // A time in an agent's file can come from another clock, and no event may lie in the future.
  #dispatch(id: string, events: TimedEvent[], origin: string): void {
    for (const event of events)
      this.#store.dispatch(id, { ...event, at: Math.min(event.at, this.#outside.now()) }, origin);
  }

  #tail(path: string): Tail {
    return new Tail(path, TRANSCRIPT_BYTES, this.#outside.files);
  }

  #forget(id: string): void {
    this.#positions.get(id)?.watcher?.close();
    this.#positions.delete(id);
  }
}

// Only the newest words can be shown, and masking the rest would be most of the work.
function withoutOvertaken(events: TimedEvent[]): TimedEvent[] {
  const newest = events.findLast(({ type }) => type === 'replied' || type === 'stepped');
  return events.filter((event) => event === newest || (event.type !== 'replied' && event.type !== 'stepped'));
}
