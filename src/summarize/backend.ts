import type { Settings } from '../settings/table.ts';
import type { Fields } from '../text/json.ts';

/** One way to ask, such as one model with or without a schema. */
export interface Attempt {
  name: string;
  /** What it depends on, and an endpoint may reject. */
  needs: string[];
  /** Returns the model's answer to `prompt` under the instructions, or throws. */
  ask(prompt: string): Promise<{ text: string; tokens?: number }>;
}

/** One attempt may take this long. */
export const DEADLINE_MS = 20_000;

export interface Backend {
  /** Best first. The next is made only when the endpoint rejects something that one needs. */
  attempts: Attempt[];
  /** Its origin, where that is known, for doctor. */
  endpoint?: string;
  /** Whatever tells its account and endpoint from others. It can hold credentials, so only a hash is kept. */
  identity: unknown[];
  /** The running agent may keep the identity that it started with, while a one-shot reads its files afresh. */
  isFixedAtStart?: boolean;
}

/** The conversation that a summary is for. */
export interface Subject {
  payload: Fields;
  /** The agent's process, its command line and its directory. */
  pid: number;
  args: string[];
  cwd: string;
  /** The model that it talks to, where that is known. */
  model?: string;
  settings: Settings;
}

/** The way to a model by an agent's own account. Throws a `Doubt` unless that way is known. */
export type OneShot = (subject: Subject) => Promise<Backend>;

/** The part of an adapter that summaries need. */
export interface SummarizedAgent {
  name: string;
  oneShot?(): Promise<OneShot>;
}
