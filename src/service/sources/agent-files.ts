import { findAgent } from '../../hooks/agents.ts';
import type { TimedEvent } from '../../state/events.ts';
import type { Pane } from '../../state/pane.ts';
import { fileStamp } from '../../system/read.ts';
import { Tail } from '../../system/tail.ts';
import type { Store } from '../store.ts';
import { attempt, type Outside } from './outside.ts';

// What matters is in short lines, so the service can skip past a large tool result.
const TRANSCRIPT_BYTES = 512 << 10;

/** How far one conversation's files have been read. */
interface Position {
  /** The process, conversation and transcript that this is about. */
  subject: string;
  transcript: Tail;
  readLine(line: string): TimedEvent[];
  /** Read from the transcript, and newer than the hook that is being applied. */
  queue: TimedEvent[];
  sideStamp?: string;
}

/** Follows each conversation's transcript and the files beside it, for what hooks miss. */
export class AgentFiles {
  readonly #store: Store;
  readonly #outside: Outside;
  readonly #positions = new Map<string, Position>();

  constructor(store: Store, outside: Outside) {
    this.#store = store;
    this.#outside = outside;
    store.subscribe((_, { key, after }) => after || this.#positions.delete(key));
  }

  /** Applies what the transcript holds up to a time, so that it stays in order with the hooks. */
  catchUp(key: string, until: number): void {
    const pane = this.#store.get(key);
    const position = pane && this.#positionOf(pane);
    if (!position) return;
    const { transcript, readLine, queue } = position;
    for (const line of attempt(this.#outside, () => transcript.read()) ?? [])
      attempt(this.#outside, () => queue.push(...readLine(line).map((event) => this.#notInFuture(event))));
    const newer = queue.findIndex((event) => event.at > until);
    const due = queue.splice(0, newer < 0 ? queue.length : newer);
    for (const event of withoutOvertaken(due)) this.#store.dispatch(key, event, 'transcript');
  }

  /** `until` is when the inbox was last found empty. What was written since may follow a hook that waits there. */
  read(key: string, until: number, isThorough = true): void {
    attempt(this.#outside, () => {
      const offset = this.#positions.get(key)?.transcript.offset;
      this.catchUp(key, until);
      const [pane, position] = [this.#store.get(key), this.#positions.get(key)];
      if (pane && position && (isThorough || position.transcript.offset !== offset))
        this.#readSideFiles(pane, position);
    });
  }

  #positionOf({ key, agent, pid, conversation, facts }: Pane): Position | undefined {
    const subject = `${pid} ${conversation} ${facts.transcript}`;
    if (this.#positions.get(key)?.subject === subject) return this.#positions.get(key);
    this.#positions.delete(key);
    const readLine = findAgent(agent)?.transcript?.follow();
    if (!facts.transcript || !readLine) return undefined;
    const transcript = new Tail(facts.transcript, TRANSCRIPT_BYTES, this.#outside.files);
    this.#positions.set(key, { subject, transcript, readLine, queue: [] });
    return this.#positions.get(key);
  }

  #readSideFiles({ key, agent, conversation = '' }: Pane, position: Position): void {
    const { files } = this.#outside;
    const sideFiles = findAgent(agent)?.sideFiles;
    const paths = sideFiles?.paths(position.transcript.path, conversation, files) ?? [];
    const stamp = paths.map((path) => fileStamp(path, files.stat)).join();
    if (!sideFiles || stamp === (position.sideStamp ?? '')) return;
    position.sideStamp = stamp;
    for (const event of sideFiles.read(paths, conversation, files))
      this.#store.dispatch(key, this.#notInFuture(event), 'side file');
  }

  // A time in an agent's file can come from another clock.
  #notInFuture(event: TimedEvent): TimedEvent {
    return { ...event, at: Math.min(event.at, this.#outside.now()) };
  }
}

// Only the newest words can be shown, and masking the rest would be most of the work.
function withoutOvertaken(events: TimedEvent[]): TimedEvent[] {
  const kindOf = ({ type }: TimedEvent) => (type === 'replied' ? 'stepped' : type);
  const newest = new Map(events.map((event) => [kindOf(event), event]));
  return events.filter(
    (event) => !/^(?:stepped|called)$/.test(kindOf(event)) || newest.get(kindOf(event)) === event,
  );
}
