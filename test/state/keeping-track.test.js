import { expect, test } from 'vitest';
import { findById, shortIds } from '../../src/recent/ids.ts';
import { isResumable, recordOf } from '../../src/recent/record.ts';
import { RollCall } from '../../src/recent/roll-call.ts';
import { newPane } from '../../src/state/pane.ts';
import { nextInRound } from '../../src/state/round.ts';

test('a round remembers where it began however often it goes round, until the user moves', () => {
  const waiting = ['%1', '%2'].map((pane) => ({ pane, since: '2027-01-02' }));
  let step = { pane: '%0', round: [] };
  for (let press = 0; press < 5; press++) step = nextInRound(waiting, step.pane, step.round);
  expect(nextInRound([waiting[0]], '%1', step.round)).toEqual({ pane: '%0', round: [] });
  expect(nextInRound([], '%7', step.round)).toBeUndefined();
});

/** Each conversation is a letter, and has a process of its own. */
function rollCall(before) {
  const call = new RollCall([...before]);
  return (letters, at) => {
    const live = new Map([...letters].map((letter) => [letter, letter.charCodeAt(0)]));
    return call.take(live, new Set(live.values()), at).sort().join('');
  };
}

test('one agent that ends among others has been quit', () => {
  expect(rollCall('ab')('a', 0)).toBe('a');
});

test('agents that end one after another stay live until their server has outlived them', () => {
  const take = rollCall('abc');
  expect([take('bc', 0), take('c', 300), take('', 600), take('', 4000), take('', 6000)]).toEqual([
    'bc',
    'abc',
    'abc',
    'abc',
    '',
  ]);
});

test('print-mode runs, side questions and conversations with no prompt are not kept', () => {
  const pane = newPane({ id: '%1', agent: 'claude', conversation: 'one', evidence: 'hooks' }, 1, '/shop');
  expect(
    [{}, { runsOnce: true }, { isAside: true }, { agent: 'cline' }].map((more) =>
      isResumable({ ...pane, ...more }),
    ),
  ).toEqual([true, false, false, false]);
  const named = { ...pane, facts: { ...pane.facts, folders: ['/shop'], topic: { name: 'Carts' } } };
  expect(recordOf(named, undefined, false)).toBeUndefined();
});

test('each short id leads to its own conversation', () => {
  const ids = ['019b7c3e-aaaa', '019b7c3e-aabb', '019b7c3e', 'f00dfeed-1234', 'x'];
  const short = shortIds(ids);
  const conversations = ids.map((id) => ({ id }));
  expect(ids.map((id) => short.get(id))).toEqual([
    '019b7c3e-aaa',
    '019b7c3e-aab',
    '019b7c3e',
    'f00dfeed',
    'x',
  ]);
  expect(ids.map((id) => findById(conversations, short.get(id)).id)).toEqual(ids);
});
