/** For how long a server must outlive its agents for their end not to count as part of its own. */
const GRACE_MS = 5000;

/**
 * Decides which conversations count as live. At a logout the agents can die a moment before their server, and
 * nothing tells that from quitting, except that most of them go at once.
 */
export class RollCall {
  /** By conversation, its process where that is known. */
  #live: Map<string, number | undefined>;
  readonly #endedAt = new Map<string, number>();

  /** `keys` are those that the server's last service knew. */
  constructor(keys: string[]) {
    this.#live = new Map(keys.map((key) => [key, undefined]));
  }

  /** Whether the answer may change with time alone. */
  get isWaiting(): boolean {
    return this.#endedAt.size > 0;
  }

  /** `inConversation` has every process that holds a conversation. One that went on to another has not died. */
  take(live: Map<string, number>, inConversation: Set<number | undefined>, now: number): string[] {
    for (const [key, pid] of this.#live) if (!inConversation.has(pid)) this.#endedAt.set(key, now);
    for (const [key, at] of this.#endedAt)
      if (live.has(key) || Math.abs(now - at) > GRACE_MS) this.#endedAt.delete(key);
    this.#live = live;
    const mostHaveEnded = this.#endedAt.size > live.size;
    return [...(mostHaveEnded ? this.#endedAt.keys() : []), ...live.keys()];
  }
}
