import type { View } from './view.ts';

type Waiting = Pick<View, 'pane' | 'since'>;

const keyOf = ({ pane, since }: Waiting) => `${pane}@${Date.parse(since)}`;

/** The waiting agents as one word, for a tmux option. */
export function encodeQueue(waiting: Waiting[]): string {
  return waiting.map(({ pane, since }) => `${pane}@${since}`).join();
}

export function decodeQueue(queue: string): Waiting[] {
  return [...queue.matchAll(/(%\d+)@([^,]+)/g)].map(([, pane = '', since = '']) => ({ pane, since }));
}

/**
 * Where `next` goes. A round is the pane where it began and then the waits visited by repeating it, and it
 * lasts while the user stays where it last put them. So a fresh press goes to the most urgent agent, repeats
 * reach all the rest, and with nobody else waiting the way leads back.
 */
export function nextInRound(
  waiting: Waiting[],
  current: string,
  round: string[],
): { pane: string; round: string[] } | undefined {
  const [origin = current, ...visited] = round.at(-1)?.startsWith(`${current}@`) ? round : [];
  const others = waiting.filter((view) => view.pane !== current);
  const unvisited = others.find((view) => !visited.includes(keyOf(view)));
  const target = unvisited ?? others[0];
  if (!target) return origin === current ? undefined : { pane: origin, round: [] };
  const stillWaiting = unvisited ? waiting.map(keyOf).filter((key) => visited.includes(key)) : [];
  return { pane: target.pane, round: [origin, ...stillWaiting, keyOf(target)] };
}
