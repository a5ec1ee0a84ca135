// The search's text, and the keys that edit it.
import { printable } from '../text/paint.ts';

/** The text on each side of the cursor. */
export interface Query {
  before: string;
  after: string;
}

export const NO_QUERY: Query = { before: '', after: '' };

const MOST_CHARACTERS = 200;
const [LAST_CHARACTER, FIRST_CHARACTER] = [/\P{M}\p{M}*$/u, /^\P{M}\p{M}*/u];
const [LAST_WORD, FIRST_WORD] = [/\S*\s*$/, /^\s*\S*/];

type Edit = (query: Query) => Query;

const eraseBack =
  (part: RegExp): Edit =>
  ({ before, after }) => ({ before: before.replace(part, ''), after });
const moveBack =
  (part: RegExp): Edit =>
  ({ before, after }) => ({
    before: before.replace(part, ''),
    after: (before.match(part)?.[0] ?? '') + after,
  });
const moveOn =
  (part: RegExp): Edit =>
  ({ before, after }) => ({
    before: before + (after.match(part)?.[0] ?? ''),
    after: after.replace(part, ''),
  });
const eraseNext: Edit = ({ before, after }) => ({ before, after: after.replace(FIRST_CHARACTER, '') });

const EDITS: Record<string, Edit> = {
  backspace: eraseBack(LAST_CHARACTER),
  'C-w': eraseBack(LAST_WORD),
  'M-backspace': eraseBack(LAST_WORD),
  'C-u': () => NO_QUERY,
  delete: eraseNext,
  'C-d': eraseNext,
  left: moveBack(LAST_CHARACTER),
  'C-b': moveBack(LAST_CHARACTER),
  'M-b': moveBack(LAST_WORD),
  'C-a': moveBack(/.*/),
  right: moveOn(FIRST_CHARACTER),
  'C-f': moveOn(FIRST_CHARACTER),
  'M-f': moveOn(FIRST_WORD),
  'C-e': moveOn(/.*/),
};

export const queryText = ({ before, after }: Query): string => before + after;

/** A key that neither edits nor prints changes nothing. */
export function withKey(query: Query, name: string, sequence: string): Query {
  return EDITS[name]?.(query) ?? (printable(sequence) === sequence ? withText(query, sequence) : query);
}

export function withText({ before, after }: Query, text: string): Query {
  const room = Math.max(0, MOST_CHARACTERS - before.length - after.length);
  return { before: before + printable(text.slice(0, room).toWellFormed()), after };
}
