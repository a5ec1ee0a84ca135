import type { Adapter } from '../hooks/adapter.ts';
import { appLocation } from '../hooks/wiring/entry.ts';
import { agentTargets } from '../setup/agent-config.ts';
import { planSetup } from '../setup/plan.ts';
import { appLink } from '../system/paths.ts';

/** Throws when a file cannot be parsed. */
export function isWired(agent: Adapter, configDir = agent.configDir()): boolean {
  return outdatedFiles(agent, configDir).length === 0;
}

/** The files that setup would change. */
export function outdatedFiles(agent: Adapter, configDir = agent.configDir()): string[] {
  // Entries that spell out the home folder work as well, on this machine.
  const spellings = [appLocation(), { path: appLink() }];
  const [outdated = [], evenSo = []] = spellings.map((app) =>
    planSetup(agentTargets(agent, app, configDir)).map(({ target }) => target.path),
  );
  return outdated.filter((path) => evenSo.includes(path));
}
