import type { Adapter } from '../hooks/adapter.ts';
import { type AppLocation, appLocation } from '../hooks/wiring/entry.ts';
import { agentTargets } from '../setup/agent-config.ts';
import { planSetup } from '../setup/plan.ts';
import type { Target } from '../setup/target.ts';
import { appLink } from '../system/paths.ts';

/** For an agent that the user has left out of setup. */
export const TAKE_IN = 'paneline setup --agents all, or name it in that list';

/** Throws when a file cannot be parsed. */
export function isWired(agent: Adapter, configDir = agent.configDir()): boolean {
  return outdatedFiles(agent, configDir).length === 0;
}

/** The files that setup would change. */
export function outdatedFiles(agent: Adapter, configDir = agent.configDir()): string[] {
  const targetsFor = (app: AppLocation) => agentTargets(agent, app, configDir);
  const outdated = changedPaths(targetsFor(appLocation()));
  // Entries that spell out the home folder work as well, on this machine.
  return changedPaths(targetsFor({ path: appLink() }).filter(({ path }) => outdated.includes(path)));
}

function changedPaths(targets: Target[]): string[] {
  return planSetup(targets).map(({ target }) => target.path);
}
