// Which agents the user wants set up. Those left out are what is kept, so that one installed later is offered.
import type { Adapter } from '../hooks/adapter.ts';
import { AGENTS } from '../hooks/agents.ts';
import { isInstalled } from './agent-config.ts';
import { readLeftOut, readRecord } from './record.ts';

/** The names of the agents to leave out, when the user has named those to set up. */
export function leftOutBy(chosen: string[]): string[] {
  if (chosen.includes('all')) return [];
  const known = [...readLeftOut(), ...Object.values(readRecord()).map(({ target }) => target)];
  return AGENTS.filter(
    (agent) => agent.wiring.length > 0 && (isInstalled(agent) || known.includes(agent.name)),
  )
    .map(({ name }) => name)
    .filter((name) => !chosen.includes(name));
}

/** For doctor, which reports an unusable record by itself. */
export function isLeftOut({ name }: Adapter): boolean {
  try {
    return readLeftOut().includes(name);
  } catch {
    return false;
  }
}
