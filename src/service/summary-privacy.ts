import { contained } from '../ipc/faults.ts';
import { foldersBehind, summariesAreOn } from '../settings/exclusion.ts';
import type { PrivacyEvent, TimedEvent } from '../state/events.ts';
import type { Pane } from '../state/pane.ts';
import { loadFolders, loadSummary, saveFolders } from '../summarize/saved.ts';
import type { PaneChange, Store } from './store.ts';

/**
 * Decides whether each conversation's text may be kept, and brings back what was saved of it. It listens to the
 * store, so it has acted before anything is published, whichever source an event came from.
 */
export class SummaryPrivacy {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
    store.subscribe((event, change) => this.#follow(event, change));
  }

  settingsChanged(): void {
    for (const pane of this.#store.all()) {
      this.#decide(pane);
      // A summary that the earlier settings hid comes back.
      this.#restoreSummary(pane);
    }
  }

  #follow(event: TimedEvent, { before, after: pane }: PaneChange): void {
    if (!pane) return;
    // A link can make a folder an excluded one at any time, so every new fact is a reason to ask again.
    if (pane.summariesOn === undefined || pane.facts !== before?.facts) this.#decide(pane, before);
    if (event.type === 'conversationOpened') {
      const folders = loadFolders(pane.agent, pane.conversation);
      if (folders) this.#dispatch(pane, { type: 'workedIn', folders });
      this.#restoreSummary(pane);
    }
    const cwd = event.type === 'described' ? event.details.cwd : undefined;
    if (cwd && (cwd !== before?.facts.cwd || !pane.facts.folders))
      this.#dispatch(pane, { type: 'workedIn', folders: foldersBehind(cwd) });
  }

  #decide(pane: Pane, before?: Pane): void {
    const { settings } = this.#store;
    const { agent, conversation, facts } = pane;
    const { folders } = facts;
    const on = contained(() => summariesAreOn(settings, facts)) ?? false;
    // An excluded conversation may be resumed from any other folder.
    const isNews = pane.summariesOn !== on || folders !== before?.facts.folders;
    if (!on && isNews && settings['summary.enabled'] && conversation && folders)
      contained(() => saveFolders(agent, conversation, folders));
    this.#dispatch(pane, { type: 'summariesSwitched', on });
  }

  #restoreSummary(pane: Pane): void {
    const summary = loadSummary(pane.agent, pane.conversation);
    if (!summary) return;
    const { goal, label, progress } = summary;
    this.#dispatch(pane, { type: 'summaryRestored', goal, label, progress });
  }

  #dispatch({ key }: Pane, event: PrivacyEvent): void {
    this.#store.dispatch(key, { ...event, at: Date.now() }, 'settings');
  }
}
