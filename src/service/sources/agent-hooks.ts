import { identifyRunner } from '../../hooks/hook-runner.ts';
import { programAt } from '../../hooks/program.ts';
import type { Pane } from '../../state/pane.ts';
import { detailsOf } from '../../state/report.ts';
import { ancestry } from '../../system/process/table.ts';
import type { Store } from '../store.ts';
import type { Conversations } from './conversations.ts';
import { type Located, locateAgent, outerPidOf, processIn } from './locate-agent.ts';
import type { Outside } from './outside.ts';
import { type ReceivedHook, unmatched } from './received-hook.ts';
import { SharedDaemon } from './shared-daemon.ts';

const TRANSCRIPT_START_BYTES = 64 << 10;

/** Traces each hook to the process and the pane that it is really about. */
export class AgentHooks {
  readonly daemon: SharedDaemon;
  readonly #store: Store;
  readonly #outside: Outside;
  readonly #conversations: Conversations;
  readonly #discover: () => void;

  /** `discover` gives a record to every agent that runs in a pane. */
  constructor(store: Store, outside: Outside, conversations: Conversations, discover: () => void) {
    this.#store = store;
    this.#outside = outside;
    this.#conversations = conversations;
    this.#discover = discover;
    this.daemon = new SharedDaemon(store, outside, (pane, hook) => conversations.apply(pane, hook));
  }

  receive(received: ReceivedHook): void {
    const { agent, report, envelope } = received;
    const isKnown = this.#store.all().some((pane) => pane.conversation === report.conversation);
    const hook = isKnown ? received : { ...received, asideOf: this.#asideOf(received) };
    const outer = this.#outerPid(hook);
    const runner =
      outer || (isKnown && envelope.pid)
        ? { pid: outer ?? envelope.pid }
        : identifyRunner(agent, report, envelope, this.#outside);
    if ('pid' in runner && runner.pid !== 0) {
      this.#route({ ...hook, envelope: { ...envelope, pid: runner.pid } });
      return;
    }
    const program = 'impostor' in runner ? runner.impostor : 'another program';
    this.#store.addUnmatchedHook(unmatched(hook, `${program} ran this hook, and is not ${agent.label}`));
  }

  #asideOf({ agent, report }: ReceivedHook): string | undefined {
    const { files } = this.#outside;
    const { transcript = '' } = detailsOf(report);
    const size = agent.transcript?.asideOf && files.stat(transcript)?.size;
    const start = size ? files.readRange(transcript, 0, Math.min(size, TRANSCRIPT_START_BYTES)) : '';
    return agent.transcript?.asideOf?.(`${start}`);
  }

  // Every sandbox has the same few pids, so here the conversation or else TMUX_PANE has to choose.
  #outerPid({ agent, report, envelope: { pid, pane: id } }: ReceivedHook): number | undefined {
    const { processes, serverPid } = this.#outside;
    if (!pid || !processes.readsAreFree || this.#store.all().some((pane) => pane.pid === pid))
      return undefined;
    if (ancestry(processes, pid, serverPid).length > 0) return undefined;
    const among = (fits: (pane: Pane) => boolean) =>
      outerPidOf(
        this.#outside,
        this.#store.all().filter((pane) => pane.agent === agent.name && fits(pane)),
        pid,
      );
    const known = among((pane) => pane.conversation === report.conversation);
    if (known || agent.process?.isSharedDaemon?.(processes.argumentsOf(pid))) return known;
    if (report.boundary === 'opens') this.#discover();
    return among((pane) => pane.id === id);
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
    const found = known ?? this.#byHelper(hook) ?? this.#locate(hook);
    if (typeof found !== 'string') this.#conversations.apply(found, hook);
    else if (report.boundary !== 'closes') this.#store.addUnmatchedHook(unmatched(hook, found));
  }

  // An agent may run a hook through a helper of its own, which is then the hook's parent.
  #byHelper({ agent, report, envelope: { pid } }: ReceivedHook): Pane | undefined {
    if (!pid || agent.hooks?.pidVariable || programAt(this.#outside.processes, pid) === agent.name)
      return undefined;
    return this.#store
      .all()
      .find((pane) => pane.agent === agent.name && pane.conversation === report.conversation);
  }

  /** The hook's process and pane, or else the reason why it has none. */
  #locate({ agent, envelope }: ReceivedHook): Located | string {
    if (envelope.pid) return locateAgent(this.#store, this.#outside, agent.name, envelope.pid);
    // A payload piped in by hand has no agent process, so its TMUX_PANE is all there is to go by.
    const tmuxPane = this.#outside.listPanes().find(({ id }) => id === envelope.pane);
    const present = this.#store.inPane(tmuxPane?.id ?? '');
    if (present.some((pane) => pane.evidence === 'hooks' && !pane.byHand && !pane.hasEnded))
      return 'another agent has its pane';
    return (
      present.find((pane) => !pane.hasEnded && pane.evidence !== 'signal') ??
      (tmuxPane && processIn(this.#outside, tmuxPane)) ??
      'it names no process and no pane'
    );
  }
}

function comesFrom(pane: Pane, { agent, envelope }: ReceivedHook): boolean {
  if (pane.evidence !== 'hooks' || pane.agent !== agent.name) return false;
  return envelope.pid ? pane.pid === envelope.pid : pane.id === envelope.pane && pane.byHand === true;
}
