// What the service knows, for commands to read and for the next service to start from.
import type { Pane } from '../state/pane.ts';
import { isAlive } from '../system/process/processes.ts';
import { readJson } from '../system/read.ts';
import { runtimePath, socketPath } from '../tmux/server.ts';
import { claimOf } from './servers.ts';

/** Raise this when `Pane` changes shape. Live state is then rebuilt from the next events. */
export const SNAPSHOT_VERSION = 1;

/** An agent whose hooks fired, but that no pane could be shown to hold. */
export interface UnmatchedHook {
  agent: string;
  pid?: number;
  cwd?: string;
  reason: string;
  at: number;
}

export interface Snapshot {
  version: number;
  /** The tmux server's pid. Pane ids start over with each server. */
  server: number;
  panes: Pane[];
  unmatchedHooks: UnmatchedHook[];
}

export const snapshotFile = (): string => runtimePath('snapshot.json');

export function readSnapshot(): Snapshot | undefined {
  const snapshot = readJson(snapshotFile()) as Snapshot | undefined;
  return snapshot?.version === SNAPSHOT_VERSION ? snapshot : undefined;
}

export function serviceRuns(): boolean {
  const { supervisor, server } = claimOf(socketPath());
  return isAlive(supervisor) && isAlive(server);
}

/** The panes, or none while no service keeps them true. */
export function currentPanes(): Pane[] {
  return (serviceRuns() && readSnapshot()?.panes) || [];
}
