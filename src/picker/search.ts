import fuzzysort, { type Prepared } from 'fuzzysort';
import type { Entry, FieldName, Fields } from './entries.ts';
import { type Line, textOf } from './spans.ts';
import { MATCH } from './theme.ts';

interface Hit {
  name: FieldName;
  score: number;
  indexes: readonly number[];
}

// Preparing a text costs more than searching it, and few texts change between two readings of the list.
const prepared = new Map<string, Prepared>();
const MOST_PREPARED = 20_000;

/** The entries in which each word matches some field, best first, with the matches marked. */
export function search(entries: Entry[], query: string): Entry[] {
  const words = query.split(/\s+/).filter(Boolean);
  if (words.length === 0) return entries;
  return entries
    .flatMap((entry) => match(entry, words) ?? [])
    .sort((a, b) => b.score - a.score)
    .map(({ entry }) => entry);
}

function match({ view, fields }: Entry, words: string[]): { entry: Entry; score: number } | undefined {
  const hits: Hit[] = [];
  let score = 0;
  for (const word of words) {
    const [best, ...others] = hitsOf(fields, word);
    if (!best) return undefined;
    score += best.score;
    // Letters that are strewn through the other fields would only be noise.
    hits.push(best, ...others.filter(isUnbroken));
  }
  let marked: Fields | undefined;
  const entry = {
    view,
    // Only the few entries on screen need their marks.
    get fields() {
      marked ??= withMarks(fields, hits);
      return marked;
    },
  };
  return { entry, score };
}

function hitsOf(fields: Fields, word: string): Hit[] {
  const hits: Hit[] = [];
  for (const name of Object.keys(fields) as FieldName[]) {
    const result = fields[name].length > 0 && fuzzysort.single(word, prepare(textOf(fields[name])));
    if (result) hits.push({ name, score: result.score, indexes: result.indexes });
  }
  return hits.sort((a, b) => b.score - a.score);
}

function prepare(text: string): Prepared {
  if (prepared.size > MOST_PREPARED) prepared.clear();
  const target = prepared.get(text) ?? fuzzysort.prepare(text);
  prepared.set(text, target);
  return target;
}

function isUnbroken({ indexes }: Hit): boolean {
  return (indexes.at(-1) ?? 0) - (indexes[0] ?? 0) < indexes.length;
}

function withMarks(fields: Fields, hits: Hit[]): Fields {
  const marked = { ...fields };
  for (const { name, indexes } of hits) marked[name] = mark(marked[name], indexes);
  return marked;
}

function mark(line: Line, indexes: readonly number[]): Line {
  const marked: Line = [];
  let index = 0;
  for (const span of line) {
    for (const character of span.text) {
      const style = indexes.includes(index) ? MATCH : span.style;
      const last = marked.at(-1);
      if (last?.style === style) last.text += character;
      else marked.push({ text: character, style });
      index += character.length;
    }
  }
  return marked;
}
