// An id may be given by its start, as a commit's may.
import type { PastConversation } from './conversations.ts';

const SHORTEST = 8;

/** Throws unless `start` leads to one id. */
export function findById(conversations: PastConversation[], start: string): PastConversation {
  const exact = conversations.find(({ id }) => id === start);
  const [first, ...more] = exact ? [exact] : conversations.filter(({ id }) => id.startsWith(start));
  if (!first) throw new Error(`no past conversation has the id "${start}". For a list, run: paneline recent`);
  if (more.length > 0)
    throw new Error(`${more.length + 1} ids start with "${start}". For more of each, run: paneline recent`);
  return first;
}

/** By each id, a start that no other has. Ids that begin with a time can share a long one. */
export function shortIds(ids: string[]): Map<string, string> {
  const sorted = [...new Set(ids)].sort();
  return new Map(
    sorted.map((id, index) => {
      const neighbours = [sorted[index - 1], sorted[index + 1]];
      let length = SHORTEST;
      while (length < id.length && neighbours.some((other) => other?.startsWith(id.slice(0, length))))
        length++;
      return [id, id.slice(0, length)];
    }),
  );
}
