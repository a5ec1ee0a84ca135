import { appendFileSync, renameSync } from 'node:fs';
import type { Evidence, State } from '../state/states.ts';
import { isOwnFolder, readText, statFile } from '../system/read.ts';
import { formatClock } from '../text/display.ts';
import { parseJson } from '../text/json.ts';
import { runtimePath } from '../tmux/server.ts';

export interface StateChange {
  time: string;
  pane: string;
  agent: string;
  from: State | null;
  /** Null when the agent is gone. */
  state: State | null;
  detail: string | null;
  evidence: Evidence;
  cause: string;
}

export interface Fault {
  time: string;
  message: string;
  stack?: string[];
  /** The input was at fault, and not paneline. */
  refusal?: boolean;
}

export function describeChange({
  time,
  pane,
  agent,
  from,
  state,
  detail,
  evidence,
  cause,
}: StateChange): string {
  const move = `${from ?? 'new'} -> ${state ?? 'gone'}`;
  return `${formatClock(Date.parse(time))}  ${pane.padEnd(4)} ${agent.padEnd(8)} ${move.padEnd(24)} by ${evidence} (${cause})${detail ? `  ${detail}` : ''}`;
}

const MAX_BYTES = 256 << 10;

/** A log of JSON lines that keeps its newest 256 to 512 kB. */
export class Log<Entry> {
  readonly #name: string;

  constructor(name: string) {
    this.#name = name;
  }

  get path(): string {
    return runtimePath(this.#name);
  }

  add(entry: Entry): void {
    if (!isOwnFolder(runtimePath())) return;
    try {
      if ((statFile(this.path)?.size ?? 0) > MAX_BYTES) renameSync(this.path, `${this.path}.old`);
      appendFileSync(this.path, `${JSON.stringify(entry)}\n`, { mode: 0o600 });
    } catch {
      // A full disk must not stop the badges.
    }
  }

  read(): Entry[] {
    const lines = [`${this.path}.old`, this.path].flatMap((path) => readText(path)?.split('\n') ?? []);
    return lines.flatMap((line) => (parseJson(line) as Entry | undefined) ?? []);
  }
}

export const changeLog = new Log<StateChange>('changes.jsonl');
export const faultLog = new Log<Fault>('faults.jsonl');
