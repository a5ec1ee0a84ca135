// An upgrade in place starts from the earlier release's snapshot. Without it an agent that is blocked, and so
// sends no hook, would lose its badge.
import { asFields, asList, type Fields } from '../text/json.ts';

/** Raise this when a field of `Pane` is renamed or changes its meaning, and add a step below. */
export const SNAPSHOT_VERSION = 2;

export function migrateSnapshot(snapshot: Fields): Fields {
  return snapshot.version === 1 ? fromVersion1(snapshot) : snapshot;
}

function fromVersion1({ server, panes, strays }: Fields): Fields {
  const renamed = asList(panes).map((pane) => ({
    ...pane,
    panePid: pane.root,
    conversation: pane.session,
    formerConversation: pane.formerSession,
    activity: { ...asFields(pane.activity), liveStatus: asFields(pane.activity).witness },
  }));
  return { version: 2, server, panes: renamed, unmatchedHooks: strays };
}
