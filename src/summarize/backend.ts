import type { Settings } from '../settings/table.ts';
import type { Fields } from '../text/json.ts';

export interface Backend {
  name: string;
  /** Whatever tells its account and endpoint from others. It can hold credentials, so only a hash is kept. */
  identity: unknown[];
  /** The running agent may keep the identity that it started with, while a one-shot reads its files afresh. */
  isFixedAtStart?: boolean;
  /** Returns the model's answer to `prompt` under the instructions, or throws. */
  ask(prompt: string): Promise<{ text: string; tokens?: number }>;
}

/** The conversation that a summary is for. */
export interface Subject {
  payload: Fields;
  /** The agent's process, its command line and its directory. */
  pid: number;
  args: string[];
  cwd: string;
  settings: Settings;
}

/** The way to a model by an agent's own account. Throws a `Doubt` unless that way is known. */
export type OneShot = (subject: Subject) => Promise<Backend>;

/** The part of an adapter that summaries need. */
export interface SummarizedAgent {
  name: string;
  oneShot?(): Promise<OneShot>;
}
