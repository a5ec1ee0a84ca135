import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { chooseColumns } from '../../src/picker/columns.ts';
import { entriesOf } from '../../src/picker/entries.ts';
import { drawFrame, listWidth } from '../../src/picker/frame.ts';
import { decodeInputs } from '../../src/picker/input.ts';
import { drawEntry } from '../../src/picker/rows.ts';
import { search } from '../../src/picker/search.ts';
import { textOf } from '../../src/picker/spans.ts';
import { signsOf } from '../../src/picker/theme.ts';
import { DEFAULT_SETTINGS as SETTINGS } from '../../src/settings/table.ts';
import { STATES } from '../../src/state/states.ts';
import { SEED } from '../support/arbitraries.js';

const words = (most) =>
  fc
    .array(fc.constantFrom('retry', 'é', 'webhooks', '日本語', '🙂', 'a\x1b[2J'), {
      minLength: 1,
      maxLength: most,
      size: 'max',
    })
    .map((each) => each.join(' '));
const maybe = (arbitrary) => fc.option(arbitrary, { freq: 3 });
const agent = fc.record({
  badge: fc.constantFrom(...STATES),
  place: words(5),
  label: maybe(words(2)),
  repository: words(4),
  branch: maybe(words(9)),
  goal: maybe(words(16)),
  progress: maybe(words(20)),
  added: fc.nat(20_000),
  pr: maybe(
    fc.record({
      number: fc.nat(99_999),
      state: fc.constantFrom('open', 'draft'),
      checks: fc.constant('failing'),
      failedCheck: maybe(words(4)),
      review: fc.constantFrom(undefined, 'changes'),
      hasConflicts: fc.boolean(),
    }),
  ),
});
const someEntries = fc.array(agent, { maxLength: 8 }).map((agents) => {
  const shared = { agent: 'helper', since: new Date(0).toISOString(), contextPercent: 41, cost: 1.5 };
  const views = agents.map((each, id) => ({
    ...shared,
    ...each,
    state: each.badge,
    pane: `%${id}`,
    checkout: `${id}`,
  }));
  return entriesOf(views, {
    places: new Map(views.map(({ pane, place }) => [pane, `main:1 ${place}`])),
    checkouts: new Map(views.map((view) => [view.checkout, { ...view, removed: 3, unpushed: 2 }])),
    signs: signsOf(SETTINGS),
    now: 0,
  });
});

test('a field that shows whole at 80 columns does so at 120', () => {
  const check = (entries) => {
    for (const entry of entries) {
      const [narrow, wide] = [80, 120].map((width) => {
        const rows = drawEntry(entry, false, chooseColumns(entries, width, SETTINGS), SETTINGS);
        return rows.flat().map(({ text }) => text);
      });
      const fields = Object.values(entry.fields).flat();
      expect(fields.filter(({ text }) => narrow.includes(text) && !wide.join('').includes(text))).toEqual([]);
    }
  };
  fc.assert(fc.property(someEntries, check), { seed: SEED, numRuns: 300 });
});

test('at any size the list fits, shows the selected agent, and holds no control character', () => {
  const sizes = fc.record({
    width: fc.integer({ min: 30, max: 250 }),
    height: fc.integer({ min: 3, max: 60 }),
  });
  const check = (all, size, query, index) => {
    const matches = search(all, query);
    const columns = chooseColumns(all, listWidth(size), SETTINGS);
    const scene = { all, matches, columns, selected: index % (matches.length || 1), top: 0 };
    const frame = drawFrame({ ...scene, query: { before: query, after: '' } }, size, SETTINGS);
    const lines = frame.lines.map(textOf);
    expect(lines).toHaveLength(size.height);
    expect(lines.filter((line) => stringWidth(line) > size.width || /\p{Cc}/u.test(line))).toEqual([]);
    expect(lines.some((line) => line.startsWith('> '))).toBe(matches.length > 0);
  };
  fc.assert(fc.property(someEntries, sizes, fc.constantFrom('', 'wbk', '本 e'), fc.nat(), check), {
    seed: SEED,
    numRuns: 300,
  });
});

test('an age of many days fits its column', () => {
  const view = {
    pane: '%1',
    agent: 'helper',
    badge: 'idle',
    state: 'idle',
    since: new Date(0).toISOString(),
  };
  const surroundings = {
    places: new Map(),
    checkouts: new Map(),
    signs: signsOf(SETTINGS),
    now: 5 * 86_400_000,
  };
  const entries = entriesOf([view], surroundings);
  const [row] = drawEntry(entries[0], false, chooseColumns(entries, 80, SETTINGS), SETTINGS);
  expect(textOf(row)).toMatch(/idle +5d +helper/);
});

test('input that arrives in parts is put together, and a paste is never taken for keys', () => {
  const text = '\x1b[1;2A\x1b[<0;3;4M\x1b[200~a\x0f\r\x1b[201~\x1b\x0f';
  for (let split = 0; split < text.length; split++) {
    const first = decodeInputs(text.slice(0, split), false);
    const second = decodeInputs(first.rest + text.slice(split), false);
    expect([...first.inputs, ...second.inputs]).toMatchObject([
      { name: 'S-up' },
      { type: 'click', x: 2, y: 3 },
      { type: 'paste', text: 'a\x0f\r' },
      { name: 'escape' },
      { name: 'C-o' },
    ]);
  }
});
