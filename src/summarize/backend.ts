import type { Adapter } from '../hooks/adapter.ts';
import type { Settings } from '../settings/table.ts';
import type { Fields } from '../text/json.ts';

export interface Backend {
  name: string;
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

/** The way to a model by an agent's own account. Undefined when no way is sure to be safe. */
export type OneShot = (subject: Subject) => Promise<Backend | undefined>;

/** By default a conversation goes only where it already goes. */
export async function chooseBackend(agent: Adapter, subject: Subject): Promise<Backend | undefined> {
  const choice = subject.settings['summary.backend'];
  if (choice === 'none') return undefined;
  if (choice === 'api') return (await import('./api.ts')).apiBackend(subject.settings);
  return (await agent.oneShot?.())?.(subject);
}
