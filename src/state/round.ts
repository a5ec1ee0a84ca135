import type { View } from './view.ts';

/**
 * Where `next` goes. A round is the waits visited by repeating it, and it lasts while the user stays where
 * it last put them. So a fresh press goes to the most urgent agent, and repeats reach all the rest.
 */
export function nextInRound(
  waiting: View[],
  current: string,
  round: string[],
): { pane: string; round: string[] } | undefined {
  const keyOf = (view: View) => `${view.pane}@${Date.parse(view.since)}`;
  const visited = round.at(-1)?.startsWith(`${current}@`) ? round : [];
  const others = waiting.filter((view) => view.pane !== current);
  const unvisited = others.find((view) => !visited.includes(keyOf(view)));
  const target = unvisited ?? others[0];
  if (!target) return undefined;
  const stillWaiting = unvisited ? waiting.map(keyOf).filter((key) => visited.includes(key)) : [];
  return { pane: target.pane, round: [...stillWaiting, keyOf(target)] };
}
