// One daemon can run the hooks of many panes, and those hooks cannot say which pane they are for. So a new
// conversation is bound to the pane that shows its prompt and whose title has just changed.
import type { Pane } from '../../state/pane.ts';
import { detailsOf } from '../../state/report.ts';
import type { Store } from '../store.ts';
import type { Outside } from './outside.ts';
import { type ReceivedHook, unmatched } from './received-hook.ts';

// Until then only both signs together count, since the right pane may not have drawn yet.
const PATIENCE_MS = 700;
const GIVE_UP_MS = 4000;
// A title can change this long before the prompt's hook is written.
const TITLE_LEAD_MS = 1000;
const PROMPT_CHARACTERS = 30;

export class SharedDaemon {
  readonly #store: Store;
  readonly #outside: Outside;
  readonly #apply: (pane: Pane, hook: ReceivedHook) => void;
  /** By conversation, the hooks that wait for its pane to be found. */
  readonly #unbound = new Map<string | undefined, ReceivedHook[]>();

  constructor(store: Store, outside: Outside, apply: (pane: Pane, hook: ReceivedHook) => void) {
    this.#store = store;
    this.#outside = outside;
    this.#apply = apply;
  }

  get isSearching(): boolean {
    return this.#unbound.size > 0;
  }

  receive(hook: ReceivedHook): void {
    const { conversation, boundary } = hook.report;
    const held = this.#unbound.get(conversation);
    const bound = this.#store.all().find((pane) => pane.conversation === conversation);
    const parent = hook.asideOf && this.#store.all().find((pane) => pane.conversation === hook.asideOf);
    if (held) held.push(hook);
    else if (parent) this.#apply(parent, hook);
    // A conversation that opens again may have been resumed in another pane.
    else if (bound && boundary !== 'opens') this.#apply(bound, hook);
    else if (boundary === 'opens' || promptOf(hook)) this.#unbound.set(conversation, [hook]);
  }

  /** Tries to bind the conversations that have no pane. The store must hold every pane that runs the agent. */
  search(now: number): void {
    for (const [conversation, hooks] of this.#unbound) {
      const opening = hooks.find(promptOf) ?? hooks[0];
      if (!opening) continue;
      const age = Math.abs(now - opening.envelope.at);
      const pane = this.#choosePane(opening, age > PATIENCE_MS);
      if (!pane && age < GIVE_UP_MS) continue;
      this.#unbound.delete(conversation);
      if (!pane) this.#store.addUnmatchedHook(unmatched(opening, 'no single pane showed its prompt'));
      else this.#bind(pane, conversation, hooks, now);
    }
  }

  #bind(pane: Pane, conversation: string | undefined, hooks: ReceivedHook[], now: number): void {
    const formerPanes = this.#store
      .all()
      .filter((each) => each.conversation === conversation && each.id !== pane.id);
    for (const { key } of formerPanes)
      this.#store.dispatch(key, { type: 'conversationClosed', at: now }, 'hook');
    for (const hook of hooks) this.#apply(pane, hook);
  }

  #choosePane(hook: ReceivedHook, isLate: boolean): Pane | undefined {
    const { agent, report, envelope } = hook;
    const prompt = withoutSpaces(promptOf(hook) ?? '').slice(0, PROMPT_CHARACTERS);
    const isFree = (pane: Pane) =>
      pane.activity.turn !== 'running' || pane.conversation === report.conversation;
    const candidates = this.#store
      .all()
      .filter(
        (pane) =>
          pane.agent === agent.name && !pane.hasEnded && !pane.isBehind && !pane.isAside && isFree(pane),
      );
    // A turn that a command starts has no prompt.
    if ((!prompt && !isLate) || candidates.length === 0) return undefined;

    const screens = this.#outside.captureScreens(candidates.map(({ id }) => id));
    const showsPrompt = ({ id }: Pane) =>
      withoutSpaces(screens.get(id)?.lines.join('') ?? '').includes(prompt);
    const titleChanged = ({ activity: { liveStatus } }: Pane) =>
      !!liveStatus && liveStatus.at > envelope.at - TITLE_LEAD_MS;
    const sure = candidates.filter((pane) => showsPrompt(pane) && titleChanged(pane));
    if (sure.length === 1 || !isLate) return only(sure);

    // The prompt may have scrolled away, or the user may have switched titles off. Then the folder has to help.
    const inFolder = (sure.length > 0 ? sure : candidates).filter(
      ({ facts }) => facts.cwd === detailsOf(report).cwd,
    );
    return only(
      inFolder.filter((pane) => titleChanged(pane) || (!pane.activity.liveStatus && showsPrompt(pane))),
    );
  }
}

function promptOf({ report }: ReceivedHook): string | undefined {
  return report.events.find((event) => event.type === 'turnStarted')?.prompt;
}

// The screen wraps and indents a prompt.
function withoutSpaces(text: string): string {
  return text.slice(0, 100_000).replace(/\s+/g, '');
}

function only<Item>(items: Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}
