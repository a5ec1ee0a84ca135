import { appendFileSync, renameSync } from 'node:fs';
import * as z from 'zod/mini';
import { EVIDENCE, STATES } from '../state/states.ts';
import { isOwnFolder, readText, statFile } from '../system/read.ts';
import { formatClock } from '../text/display.ts';
import { parseJson } from '../text/json.ts';
import { type RuntimeFile, runtimeFolder, runtimePath } from './runtime-files.ts';

const MAX_BYTES = 256 << 10;

/** A log of JSON lines that keeps its newest 256 to 512 kB. */
class Log<Entry> {
  readonly #file: RuntimeFile;
  readonly #schema: z.ZodMiniType<Entry>;

  constructor(file: RuntimeFile, schema: z.ZodMiniType<Entry>) {
    this.#file = file;
    this.#schema = schema;
  }

  get path(): string {
    return runtimePath(this.#file);
  }

  add(entry: Entry): void {
    if (!isOwnFolder(runtimeFolder())) return;
    try {
      if ((statFile(this.path)?.size ?? 0) > MAX_BYTES) renameSync(this.path, `${this.path}.old`);
      appendFileSync(this.path, `${JSON.stringify(entry)}\n`, { mode: 0o600 });
    } catch {
      // A full disk must not stop the badges.
    }
  }

  read(): Entry[] {
    const lines = [`${this.path}.old`, this.path].flatMap((path) => readText(path)?.split('\n') ?? []);
    return lines.flatMap((line) => this.#schema.safeParse(parseJson(line)).data ?? []);
  }
}

/** This is also the JSON of `paneline log`. */
const StateChange = z.object({
  time: z.string(),
  pane: z.string(),
  agent: z.string(),
  from: z.nullable(z.enum(STATES)),
  /** Null when the agent is gone. */
  state: z.nullable(z.enum(STATES)),
  detail: z.nullable(z.string()),
  evidence: z.enum(EVIDENCE),
  cause: z.string(),
});
export type StateChange = z.infer<typeof StateChange>;

const Fault = z.object({
  time: z.string(),
  message: z.string(),
  stack: z.optional(z.array(z.string())),
  /** The input was at fault, and not paneline. */
  refusal: z.optional(z.boolean()),
});

const DebugFacts = z.record(z.string(), z.optional(z.union([z.string(), z.number(), z.boolean()])));
export type DebugFacts = z.infer<typeof DebugFacts>;

export const changeLog = new Log('changes.jsonl', StateChange);
export const faultLog = new Log('faults.jsonl', Fault);
export const debugEntries = new Log('debug.jsonl', DebugFacts);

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
