import { screenCommands } from '../../hooks/screen-rules.ts';
import type { Envelope, Signal } from '../../ipc/messages.ts';
import type { Pane } from '../../state/pane.ts';
import { outranks } from '../../state/states.ts';
import { ancestry, isInForeground, type Process, type ProcessTable } from '../../system/process/table.ts';
import type { TmuxPane } from '../../tmux/panes.ts';
import type { Store } from '../store.ts';
import { findPrograms, processIn } from './locate-agent.ts';
import type { Outside } from './outside.ts';

// How long a command must run to count as the work that was signalled, and how long the prompt must then be back.
const COMMAND_MS = 400;
const PROMPT_MS = 1000;

/** A `working` typed at a prompt: the shell, and when it was first and last seen running a command. */
interface TypedSignal {
  shell: number;
  command?: { first: number; last: number };
}

/** Applies what `paneline signal` or a watched escape sequence says, and sees that it cannot stick. */
export class Signals {
  readonly #store: Store;
  readonly #outside: Outside;
  /** Panes whose program has itself said that it is idle. */
  readonly #declaredIdle = new Set<string>();
  readonly #typed = new Map<string, TypedSignal>();

  constructor(store: Store, outside: Outside) {
    this.#store = store;
    this.#outside = outside;
  }

  receive(tmuxPane: TmuxPane, signal: Signal, { at, pid }: Envelope): void {
    const present = this.#store.inPane(tmuxPane.id);
    if (present.some(({ evidence, hasEnded }) => !hasEnded && outranks(evidence, 'signal'))) return;
    const [current] = present;
    const key = current?.key ?? tmuxPane.id;
    const { state, text, untilLeft, tokens, cwd, shell } = signal;
    if (state === 'clear') {
      this.#drop(key, at, 'signal cleared');
      return;
    }
    if (state) this.#forget(key);
    if (state === 'idle') this.#declaredIdle.add(key);
    if (state === 'working' && shell && this.#isIn(tmuxPane, shell)) this.#typed.set(key, { shell });
    if (state || !current) this.#tieToProcess(key, tmuxPane, signal, pid, at);
    this.#store.dispatch(key, { type: 'described', details: { tokens, cwd }, at }, 'signal');
    if (state) this.#store.dispatch(key, { type: 'declared', state, detail: text, untilLeft, at }, 'signal');
  }

  /** Removes the signals that no longer say anything. They outrank the screen, and would hide it for good. */
  dropSpent(now: number): void {
    for (const pane of this.#store.all().filter(({ evidence }) => evidence === 'signal')) {
      const idleIsNews = pane.facts.tokens || (this.#declaredIdle.has(pane.key) && !outlivesItsSender(pane));
      if (pane.state === 'idle' && !idleIsNews) this.#drop(pane.key, now);
    }
    const typed = [...this.#typed].filter(([key]) => this.#store.get(key)?.evidence === 'signal');
    const dropEnded = (read: ProcessTable['read']) => {
      for (const [key, each] of typed)
        if (this.#typed.get(key) === each && commandsHaveEnded(each, read(each.shell), now))
          this.#drop(key, now);
    };
    this.#outside.processes.readSoon(
      typed.map(([, { shell }]) => shell),
      dropEnded,
      this.#outside.reportError,
    );
  }

  #tieToProcess(
    key: string,
    tmuxPane: TmuxPane,
    signal: Signal,
    sender: number | undefined,
    at: number,
  ): void {
    const [program] = findPrograms(this.#outside, tmuxPane.pid, screenCommands(this.#store.settings));
    const pid = program?.pid ?? this.#processToLastAs(tmuxPane, signal, sender);
    const process = processIn(this.#outside, tmuxPane, pid) ?? processIn(this.#outside, tmuxPane);
    const agent = signal.program || program?.name || 'program';
    if (process)
      this.#store.dispatch(key, { type: 'signalled', process: { ...process, key }, agent, at }, 'signal');
  }

  // A state that goes on ends with the program that sent it, such as a script or ssh. An outcome must outlive that.
  #processToLastAs({ pid }: TmuxPane, signal: Signal, sender: number | undefined): number {
    const { processes } = this.#outside;
    if (signal.state === 'done' || signal.state === 'error' || signal.untilLeft) return pid;
    if (signal.fromOutput) return processes.read(pid)?.foreground ?? pid;
    return sender && ancestry(processes, sender, pid).length > 0 ? sender : pid;
  }

  #isIn(tmuxPane: TmuxPane, pid: number): boolean {
    return ancestry(this.#outside.processes, pid, this.#outside.serverPid).at(-1)?.pid === tmuxPane.pid;
  }

  #drop(key: string, at: number, origin = 'signal spent'): void {
    this.#forget(key);
    this.#store.dispatch(key, { type: 'gone', at }, origin);
  }

  #forget(key: string): void {
    this.#declaredIdle.delete(key);
    this.#typed.delete(key);
  }
}

/** Whether a signal is tied only to the pane's own process, which goes on after whatever sent it has ended. */
export function outlivesItsSender(pane: Pane): boolean {
  return pane.evidence === 'signal' && pane.pid === pane.panePid;
}

// Ctrl-C in `paneline signal working; make; paneline signal done` skips the last command.
function commandsHaveEnded(typed: TypedSignal, shell: Process | undefined, now: number): boolean {
  if (!shell) return true;
  const { command } = typed;
  if (!isInForeground(shell)) typed.command = { first: command?.first ?? now, last: now };
  else if (command && command.last - command.first < COMMAND_MS) typed.command = undefined;
  else if (command) return now - command.last > PROMPT_MS;
  return false;
}
