// An upgrade in place starts from the earlier release's snapshot. Without it an agent that is blocked, and so
// sends no hook, would lose its badge.
import { asFields, asList, type Fields } from '../text/json.ts';

/** Raise this when a field of `Pane` is renamed or changes its meaning, and add a step below. */
export const SNAPSHOT_VERSION = 3;

export function migrateSnapshot(snapshot: Fields): Fields {
  const second = snapshot.version === 1 ? fromVersion1(snapshot) : snapshot;
  return second.version === 2 ? fromVersion2(second) : second;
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

function fromVersion2(snapshot: Fields): Fields {
  const panes = asList(snapshot.panes).map((pane) => {
    const { goal, title, prompt, progress, ...facts } = asFields(pane.facts);
    const { turn, turnAt } = asFields(pane.activity);
    // The progress of a running turn could be that of the one before.
    const summary = turn === 'running' && pane.evidence !== 'signal' ? undefined : progress;
    const topic = { goal, title, task: prompt };
    return { ...pane, key: pane.id, facts: { ...facts, topic, progress: { startedAt: turnAt, summary } } };
  });
  return { ...snapshot, version: 3, panes };
}
