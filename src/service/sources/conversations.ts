import type { Adapter } from '../../hooks/adapter.ts';
import { findAgent } from '../../hooks/agents.ts';
import { configDirOf } from '../../hooks/program.ts';
import type { PaneEvent } from '../../state/events.ts';
import type { Pane } from '../../state/pane.ts';
import type { Report } from '../../state/report.ts';
import { isMidTurn } from '../../state/states.ts';
import type { Store } from '../store.ts';
import type { AgentFiles } from './agent-files.ts';
import { keyFor, type Located, processOf } from './locate-agent.ts';
import type { Outside } from './outside.ts';
import type { ReceivedHook } from './received-hook.ts';

/** Applies a hook to the record of its conversation, among those of its process. */
export class Conversations {
  readonly #store: Store;
  readonly #outside: Outside;
  readonly #files: AgentFiles;
  readonly #onApplied: (key: string) => void;

  constructor(store: Store, outside: Outside, files: AgentFiles, onApplied: (key: string) => void) {
    this.#store = store;
    this.#outside = outside;
    this.#files = files;
    this.#onApplied = onApplied;
  }

  apply(located: Located, hook: ReceivedHook): void {
    const { agent, report, envelope } = hook;
    const { conversation } = report;
    const siblings = this.#store.inPane(located.id).filter(({ pid, job }) => pid === located.pid && !job);
    const same = siblings.find((pane) => pane.conversation === conversation);
    if (!same && (report.boundary === 'closes' || siblings.some((pane) => isLate(report, pane)))) return;
    const key = same?.key ?? this.#keyForNew(located, siblings, hook);
    const dispatch = (event: PaneEvent, to = key) =>
      this.#store.dispatch(to, { ...event, at: envelope.at }, 'hook');
    if (report.boundary === 'closes') {
      // The outcome of a run outlives it.
      if (!located.runsOnce) dispatch({ type: siblings.length > 1 ? 'gone' : 'conversationClosed' });
      return;
    }
    if (same?.evidence !== 'hooks') {
      const [process, isAside] = [processOf({ ...located, key }), hook.asideOf !== undefined];
      const opened = { process, agent: agent.name, conversation, byHand: !envelope.pid, isAside };
      dispatch({ type: 'conversationOpened', evidence: 'hooks', ...opened });
    }
    if (envelope.pid) dispatch({ type: 'hookRanBy', pid: envelope.pid });
    if (report.isBehind) dispatch({ type: 'moved', isBehind: true });
    else if ((takesScreen(report) || report.isBehind === false) && !this.#store.get(key)?.isAside)
      for (const pane of siblings) dispatch({ type: 'moved', isBehind: pane.key !== key }, pane.key);
    this.#files.catchUp(key, envelope.at);
    for (const event of report.events) dispatch(event);
    const transcript = this.#findTranscript(agent, this.#store.get(key));
    if (transcript) dispatch({ type: 'described', details: { transcript } });
    this.#onApplied(key);
  }

  /** Removes the conversations that have left the screen and have nothing more to show. */
  dropSpent(at: number): void {
    for (const { key, agent, isBehind, state } of this.#store.all())
      if (isBehind && state === 'idle' && findAgent(agent)?.holdsSeveral)
        this.#store.dispatch(key, { type: 'gone', at }, 'off the screen');
  }

  #findTranscript(agent: Adapter, pane: Pane | undefined): string | undefined {
    const { processes, files } = this.#outside;
    if (!pane?.conversation || pane.facts.transcript || !agent.transcript?.find) return undefined;
    return agent.transcript.find(
      configDirOf(agent, processes, pane.pid, pane.facts.cwd),
      pane.conversation,
      files,
    );
  }

  #keyForNew(located: Located, siblings: Pane[], { agent, report, asideOf }: ReceivedHook): string {
    if (siblings.length === 0) return keyFor(this.#store, this.#outside, located);
    const goesOn = ({ conversation, isBehind, isAside, state }: Pane) =>
      agent.holdsSeveral &&
      conversation &&
      (isBehind || isAside || isMidTurn(state) || state === 'background');
    const replaced = asideOf || report.isBehind ? undefined : siblings.find((pane) => !goesOn(pane));
    return replaced?.key ?? this.#store.freeKey(located.id);
  }
}

function takesScreen({ boundary, events }: Report): boolean {
  return boundary === 'opens' || events.some(({ type }) => type === 'turnStarted');
}

// Only an opening or a prompt shows that a conversation which had ended is back.
function isLate(report: Report, pane: Pane): boolean {
  return pane.formerConversation === report.conversation && !takesScreen(report) && report.isBehind !== false;
}
