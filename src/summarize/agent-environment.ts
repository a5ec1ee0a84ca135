// A call is made with the hook's environment, which an agent may have thinned out.
import { variableNamesOf } from '../system/process/environment.ts';
import { CHOOSE_API, Doubt } from './doubt.ts';

export function agentVariableNames(pid: number): string[] {
  const names = variableNamesOf(pid);
  if (names) return names;
  throw new Doubt(
    `the environment of its process (pid ${pid}) cannot be read, so its account is not known`,
    `run the agent as your own user and outside a sandbox, or ${CHOOSE_API}`,
  );
}

/** `names` are the agent's variables that bear on its account or endpoint. */
export function requireInherited(names: string[]): void {
  const withheld = names.find((name) => process.env[name] === undefined);
  if (!withheld) return;
  throw new Doubt(
    `${withheld} is set for the agent but not for its hooks, so a call could use another account`,
    `start the agent without it, or ${CHOOSE_API}`,
  );
}

export function variablesMatching(pattern: RegExp): NodeJS.ProcessEnv {
  const names = Object.keys(process.env).filter((name) => pattern.test(name));
  return Object.fromEntries(names.sort().map((name) => [name, process.env[name]]));
}
