// What the service knows, for commands to read and for the next service to start from.

import * as z from 'zod/mini';
import { Pane } from '../state/pane.ts';
import { maybeNumber, maybeText, number, text } from '../state/scalars.ts';
import { viewsOf } from '../state/several.ts';
import { readJson } from '../system/read.ts';
import { writePrivate } from '../system/write.ts';
import { asFields } from '../text/json.ts';
import { serverPid } from '../tmux/server.ts';
import { runtimePath } from './runtime-files.ts';
import { serviceRuns } from './servers.ts';
import { migrateSnapshot, SNAPSHOT_VERSION } from './snapshot-versions.ts';
import { viewsFile } from './views.ts';

/** A hook that could not be traced to a pane, kept for doctor to explain. */
const UnmatchedHook = z.object({
  agent: text,
  pid: maybeNumber,
  cwd: maybeText,
  reason: text,
  at: number,
});
export type UnmatchedHook = z.infer<typeof UnmatchedHook>;

const Snapshot = z.object({
  version: z.literal(SNAPSHOT_VERSION),
  /** The tmux server's pid. Pane ids start over with each server. */
  server: number,
  // One pane that cannot be read must not cost the others their state.
  panes: z.pipe(
    z.array(z.catch(z.optional(Pane), undefined)),
    z.transform((panes) => panes.filter((pane) => pane !== undefined)),
  ),
  unmatchedHooks: z.array(UnmatchedHook),
});
export type Snapshot = z.infer<typeof Snapshot>;

export const snapshotFile = (): string => runtimePath('snapshot.json');

export function readSnapshot(): Snapshot | undefined {
  return Snapshot.safeParse(migrateSnapshot(asFields(readJson(snapshotFile())))).data;
}

export function writeSnapshot(panes: Pane[], unmatchedHooks: UnmatchedHook[]): void {
  const snapshot: Snapshot = { version: SNAPSHOT_VERSION, server: serverPid(), panes, unmatchedHooks };
  writePrivate(snapshotFile(), JSON.stringify(snapshot));
  writeViews(panes);
}

export function writeViews(panes: Pane[]): void {
  writePrivate(viewsFile(), JSON.stringify(viewsOf(panes)));
}

/** The panes, or none while no service keeps them true. */
export function currentPanes(): Pane[] {
  return (serviceRuns() && readSnapshot()?.panes) || [];
}
