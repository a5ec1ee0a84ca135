import { identifyRunner } from '../../hooks/hook-runner.ts';
import type { PaneEvent } from '../../state/events.ts';
import { hookedBy, type Pane } from '../../state/pane.ts';
import type { PaneProcess } from '../../state/parts.ts';
import type { Report } from '../../state/report.ts';
import type { Store } from '../store.ts';
import type { AgentFiles } from './agent-files.ts';
import { locateAgent, processIn } from './locate-agent.ts';
import type { Outside } from './outside.ts';
import { type ReceivedHook, unmatched } from './received-hook.ts';
import { SharedDaemon } from './shared-daemon.ts';

/** Applies what hooks report to the pane that they are really about. */
export class AgentHooks {
  readonly daemon: SharedDaemon;
  readonly #store: Store;
  readonly #outside: Outside;
  readonly #files: AgentFiles;
  readonly #onApplied: (id: string) => void;

  constructor(store: Store, outside: Outside, files: AgentFiles, onApplied: (id: string) => void) {
    this.#store = store;
    this.#outside = outside;
    this.#files = files;
    this.#onApplied = onApplied;
    this.daemon = new SharedDaemon(store, outside, (pane, hook) => this.#apply(pane, hook));
  }

  receive(hook: ReceivedHook): void {
    const { agent, report, envelope } = hook;
    const isKnown =
      envelope.pid && this.#store.all().some((pane) => pane.conversation === report.conversation);
    const runner = isKnown ? { pid: envelope.pid } : identifyRunner(agent, report, envelope, this.#outside);
    if ('pid' in runner && runner.pid !== 0) {
      this.#route({ ...hook, envelope: { ...envelope, pid: runner.pid } });
      return;
    }
    const program = 'impostor' in runner ? runner.impostor : 'another program';
    this.#store.addUnmatchedHook(unmatched(hook, `${program} ran this hook, and is not ${agent.label}`));
  }

  #route(hook: ReceivedHook): void {
    const { agent, report, envelope } = hook;
    const known = this.#store.all().find((pane) => comesFrom(pane, hook));
    if (
      !known &&
      envelope.pid &&
      agent.process?.isSharedDaemon?.(this.#outside.processes.argumentsOf(envelope.pid))
    ) {
      this.daemon.receive(hook);
      return;
    }
    const found = known ?? this.#locate(hook);
    if (typeof found !== 'string') this.#apply(found, hook);
    else if (report.boundary !== 'closes') this.#store.addUnmatchedHook(unmatched(hook, found));
  }

  /** The hook's process and pane, or else the reason why it has none. */
  #locate({ agent, envelope }: ReceivedHook): PaneProcess | string {
    if (envelope.pid) return locateAgent(this.#store, this.#outside, agent.name, envelope.pid);
    // A payload piped in by hand has no agent process, so its TMUX_PANE is all there is to go by.
    const tmuxPane = this.#outside.listPanes().find(({ id }) => id === envelope.pane);
    const current = tmuxPane && this.#store.get(tmuxPane.id);
    if (current?.evidence === 'hooks' && !current.byHand) return 'another agent has its pane';
    return (tmuxPane && processIn(this.#outside, tmuxPane)) ?? 'it names no process and no pane';
  }

  #apply({ id, pid, started, panePid }: PaneProcess, { agent, report, envelope }: ReceivedHook): void {
    const process = { id, pid, started, panePid };
    const { conversation } = report;
    const dispatch = (event: PaneEvent) => this.#store.dispatch(id, { ...event, at: envelope.at }, 'hook');
    const before = hookedBy(this.#store.get(id), process);
    const isSameConversation = before?.conversation === conversation;
    if (report.boundary === 'closes') {
      if (before && isSameConversation) dispatch({ type: 'conversationClosed' });
      return;
    }
    if (isLate(report, before)) return;
    if (!isSameConversation)
      dispatch({
        type: 'conversationOpened',
        process,
        agent: agent.name,
        conversation,
        byHand: !envelope.pid,
      });
    if (envelope.pid) dispatch({ type: 'hookRanBy', pid: envelope.pid });
    this.#files.catchUp(id, envelope.at);
    for (const event of report.events) dispatch(event);
    this.#onApplied(id);
  }
}

// Only an opening or a prompt shows that a conversation which had ended is back.
function isLate({ conversation, boundary, events }: Report, pane: Pane | undefined): boolean {
  return (
    pane?.formerConversation === conversation &&
    boundary !== 'opens' &&
    !events.some(({ type }) => type === 'turnStarted')
  );
}

function comesFrom(pane: Pane, { agent, envelope }: ReceivedHook): boolean {
  if (pane.evidence !== 'hooks' || pane.agent !== agent.name) return false;
  return envelope.pid ? pane.pid === envelope.pid : pane.id === envelope.pane && pane.byHand === true;
}
