// All that one run of setup would do. Nothing here writes.
import { onServer } from '../ipc/servers.ts';
import { planAlerts } from './alerts.ts';
import { outdatedVariables } from './environment.ts';
import { outdatedLinks } from './links.ts';
import { type FileChange, planLeavingOut, planSetup, targetsToKeepWired } from './plan.ts';
import { readLeftOut, readRecord } from './record.ts';
import { isLoaded, serversToLoad } from './servers.ts';

export interface Wishes {
  /** Agents' names. */
  leftOut: string[];
  /** Undefined leaves alerts as they are. */
  routes?: string[];
}

export interface Proposal extends Wishes {
  additions: FileChange[];
  /** From agents that were set up before, and are now left out. */
  removals: FileChange[];
  alerts: FileChange[];
  links: ReturnType<typeof outdatedLinks>;
  variables: string[];
  /** The running tmux servers that lack the bar. */
  servers: string[];
  isNewChoice: boolean;
}

export function propose({ leftOut, routes }: Wishes): Proposal {
  const record = readRecord();
  return {
    leftOut,
    routes,
    additions: planSetup(targetsToKeepWired(record).filter(({ name }) => !leftOut.includes(name))),
    removals: planLeavingOut(record, leftOut),
    alerts: routes ? planAlerts(routes) : [],
    links: outdatedLinks(),
    variables: outdatedVariables(),
    servers: serversToLoad().filter((server) => !onServer(server, isLoaded)),
    isNewChoice: `${leftOut}` !== `${readLeftOut()}`,
  };
}

export function fileChanges({ additions, removals, alerts }: Proposal): FileChange[] {
  return [...additions, ...removals, ...alerts];
}

export function hasWork(proposal: Proposal): boolean {
  const { links, variables, servers, isNewChoice } = proposal;
  const writable = fileChanges(proposal).filter(({ obstacle }) => !obstacle);
  return isNewChoice || [...writable, ...links, ...variables, ...servers].length > 0;
}
