import type { Store } from '../store.ts';

export class RecentConversations {
  constructor(store: Store) {
    void store;
  }

  save(_now: number): void {}
}
