import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newPane, reduce } from '../../src/state/pane.ts';
import { nextInRound } from '../../src/state/round.ts';
import { isBlocked } from '../../src/state/states.ts';
import { requestOf } from '../../src/state/view.ts';
import { viewOf } from '../../src/state/view-of.ts';
import { SEED } from '../support/arbitraries.js';

const play = (...events) =>
  events.reduce(
    (pane, event, index) => reduce(pane, { at: 10_000 + index * 10, ...event }),
    newPane({ id: '%1' }, 0),
  );
const start = { type: 'turnStarted', turn: 't' };
const end = (tasks = [], loops = []) => ({ type: 'turnEnded', turn: 't', tasks, loops });
const visit = { type: 'visited', left: false, keepDone: false };
const says = (word) => ({ type: 'liveStatusRead', liveStatus: { says: word, lag: 500 } });
const ask = (detail, thread = 'main') => ({ type: 'asked', wait: { thread, kind: 'permission', detail } });
const summary = (fields) => ({
  type: 'summarized',
  goal: 'G',
  progress: 'P',
  asksUser: false,
  turn: 't',
  final: true,
  ...fields,
});
const server = { id: 'server', kind: 'shell' };

test('a task from before the turn gives done until seen, and then background', () => {
  const turns = [start, end([server]), start, end([server])];
  expect(play(...turns.slice(0, 2)).state).toBe('background');
  expect(play(...turns).state).toBe('done');
  expect(play(...turns, visit).state).toBe('background');
});

test('one of two subagents waking the session is not the end of the work', () => {
  const [first, second] = ['a', 'b'].map((id) => ({ id, kind: 'subagent' }));
  expect(play(start, end([first, second]), { ...start, automatic: true }, end([second])).state).toBe(
    'background',
  );
  const endless = { ...server, isEndless: true };
  expect(play(start, end([first, endless]), { ...start, automatic: true }, end([endless])).state).toBe(
    'done',
  );
});

test('a wake-up that has fired is gone, even if its turn is interrupted', () => {
  expect(play(start, end([], [{ id: 'once', dueAt: 0 }]), start, { type: 'interrupted' }).state).toBe('idle');
});

test('a live status that is slow to see the turn start does not end it', () => {
  const subagent = { type: 'taskStarted', task: { id: 'a', kind: 'subagent' } };
  expect(play(says('idle'), start, { type: 'tick', at: 11_000 }, says('busy'), subagent).state).toBe(
    'working',
  );
});

test('an ending event never starts work or brings done back', () => {
  expect(
    play(start, end(), visit, { type: 'taskEnded', id: 'unknown' }, { type: 'answered', thread: 'main' })
      .state,
  ).toBe('idle');
});

test('a late report of one tool does not answer the next dialog', () => {
  expect(play(start, ask('Bash b'), { type: 'answered', thread: 'main', details: ['Bash a'] }).state).toBe(
    'permission',
  );
});

test('a dialog that another hook answers at once does not stay', () => {
  expect(play(start, says('busy'), ask('Bash a'), { type: 'tick', at: 11_000 }).state).toBe('working');
});

test("an automatic reviewer's request shows only if the live status then sees a dialog", () => {
  const reviewed = [start, { type: 'reviewerChosen', automatic: true }, ask('Bash a')];
  expect(play(...reviewed).state).toBe('working');
  expect(play(...reviewed, says('waiting'))).toMatchObject({ state: 'permission', detail: 'Bash a' });
});

test('a clock that jumps back does not hold a state', () => {
  expect(play(says('idle'), start, { type: 'tick', at: 10 }).state).toBe('idle');
});

test('the model can raise done to a question, and lower nothing', () => {
  expect(viewOf(play(start, end(), summary({ asksUser: true })))).toMatchObject({
    state: 'done',
    badge: 'question',
  });
  expect(viewOf(play(start, end(), summary({ asksUser: true }), visit)).badge).toBe('question');
  expect(viewOf(play(start, ask('x'), summary({ final: false }))).badge).toBe('permission');
});

test("an earlier turn's summary changes neither badge nor progress", () => {
  const pane = play(
    start,
    end(),
    summary(),
    { type: 'turnStarted', turn: 'u' },
    { ...end(), turn: 'u' },
    summary({ progress: 'Late', asksUser: true }),
  );
  expect(viewOf(pane)).toMatchObject({ badge: 'done', progress: null });
});

test('context is unknown after a compaction until the numbers change, and never 0%', () => {
  const measured = (percent, tokens) => ({ type: 'measured', percent, tokens, window: 200_000 });
  const percentAfter = (...events) => viewOf(play(...events)).contextPercent;
  expect(percentAfter(measured(72, 144_000), { type: 'compacted' }, measured(72, 144_000))).toBeNull();
  expect(percentAfter(measured(72, 144_000), { type: 'compacted' }, measured(9, 18_000))).toBe(9);
  expect(percentAfter(measured(0))).toBeNull();
  expect(viewOf(play(measured(100, 360_000)))).toMatchObject({
    contextPercent: null,
    contextTokens: 360_000,
  });
});

test('an error under a spent rate limit says when it resets', () => {
  const resetsAt = new Date(2027, 0, 2, 14, 30).getTime();
  const pane = play(
    { type: 'described', details: { limits: { five_hour: { percent: 100, resetsAt } } } },
    { type: 'turnFailed', detail: 'x' },
  );
  expect(requestOf(viewOf(pane), resetsAt - 60_000)).toBe('rate limit resets 14:30');
});

test('next goes round all that wait, and starts again from the most urgent when the user has moved', () => {
  const waiting = ['%1', '%2', '%3'].map((pane) => ({ pane, since: '2027-01-02' }));
  let step = { pane: '%0', round: [] };
  const route = Array.from({ length: 4 }, () => {
    step = nextInRound(waiting, step.pane, step.round);
    return step.pane;
  });
  expect(route).toEqual(['%1', '%2', '%3', '%1']);
  expect(nextInRound(waiting, '%2', step.round).pane).toBe('%1');
});

const anyEvent = fc.constantFrom(
  ...[
    start,
    end(),
    end([server]),
    end([], [{ id: 'cron' }]),
    { type: 'turnFailed' },
    { type: 'interrupted' },
    { type: 'turnResumed' },
  ],
  ...[
    ask('a'),
    ask('b', 'sub'),
    { type: 'answered', thread: 'main' },
    visit,
    summary({ asksUser: true }),
    { type: 'tick' },
  ],
  ...[
    { type: 'taskStarted', task: { id: 'sub', kind: 'subagent' } },
    { type: 'taskEnded', id: 'sub' },
    { type: 'loopsChanged', loops: [] },
  ],
  ...['busy', 'waiting', 'idle', 'shell'].map(says),
);

test('any order of events ends in a state that the evidence allows', () => {
  const allowed = (events) => {
    const { state } = play(...events);
    const lastEdge = events.findLast(({ type }) => /^turn|interrupted/.test(type))?.type;
    const liveStatus = events.findLast(({ type }) => type === 'liveStatusRead')?.liveStatus.says;
    if (state === 'done') expect(lastEdge).toBe('turnEnded');
    if (state === 'error') expect(lastEdge).toBe('turnFailed');
    if (isBlocked(state))
      expect(liveStatus === 'waiting' || events.some(({ type }) => type === 'asked')).toBe(true);
    if (liveStatus === 'waiting') expect(isBlocked(state)).toBe(true);
    expect(viewOf(play(...events, visit)).badge).not.toBe('done');
    expect(['done', 'error']).not.toContain(play(...events, { type: 'markedRead' }).state);
    expect(play(...events, { type: 'suspended', suspended: true }).state).toBe('idle');
    // Once the agent says that nothing runs, no history keeps a live state.
    expect(['idle', 'done', 'error', 'loop']).toContain(
      play(...events, says('idle'), { type: 'tick', at: 99_000 }).state,
    );
  };
  fc.assert(fc.property(fc.array(anyEvent, { maxLength: 25 }), allowed), { seed: SEED, numRuns: 3000 });
});
