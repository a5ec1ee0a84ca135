import { expect, test } from 'vitest';
import { readSnapshot, snapshotFile } from '../../src/ipc/snapshot.ts';
import { enter, sandbox } from '../support/world.js';

const ACTIVITY = {
  turn: 'running',
  turnAt: 5,
  queued: false,
  asksUser: false,
  waits: [],
  automaticReviewer: false,
  tasks: [],
  loops: [],
  suspended: false,
};
const LIVE_STATUS = { says: 'busy', lag: 500, at: 5 };
const COMMON = {
  id: '%1',
  pid: 7,
  started: '1',
  agent: 'claude',
  evidence: 'hooks',
  state: 'working',
  since: 5,
  facts: { goal: 'G' },
};

test("the first release's snapshot opens, without a pane that cannot be read", () => {
  const box = enter(sandbox());
  const pane = {
    ...COMMON,
    root: 6,
    session: 'a',
    formerSession: 'b',
    activity: { ...ACTIVITY, witness: LIVE_STATUS },
  };
  box.write(snapshotFile(), {
    version: 1,
    server: 2,
    panes: [{ ...pane, id: '%0', since: 1.8e18 }, pane],
    strays: [],
  });
  expect(readSnapshot().panes).toEqual([
    {
      ...COMMON,
      facts: { topic: { goal: 'G' }, progress: { startedAt: 5 } },
      key: '%1',
      panePid: 6,
      conversation: 'a',
      formerConversation: 'b',
      activity: { ...ACTIVITY, liveStatus: LIVE_STATUS },
    },
  ]);
});
