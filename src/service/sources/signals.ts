import { logFault } from '../../ipc/faults.ts';
import type { Message, Signal } from '../../ipc/messages.ts';
import { newPane, type Pane } from '../../state/pane.ts';
import { outranks } from '../../state/states.ts';
import { ancestry, type Process, processes } from '../../system/process/processes.ts';
import { clean } from '../../text/clean.ts';
import type { TmuxPane } from '../../tmux/panes.ts';
import { serverPid } from '../../tmux/server.ts';
import type { Store } from '../store.ts';
import { findProgram, seatIn } from './locate-agent.ts';

// How long a job must run to count as the work that was signalled, and how long the prompt must then be back.
const JOB_MS = 400;
const PROMPT_MS = 1000;

/** A `working` typed at a prompt: the shell, and when it was first and last seen running a job. */
interface TypedSignal {
  shell: number;
  job?: { first: number; last: number };
}

/** Applies what `paneline signal` or a watched escape sequence says, and sees that it cannot stick. */
export class Signals {
  readonly #store: Store;
  /** Panes whose program has itself said that it is idle. */
  readonly #declaredIdle = new Set<string>();
  readonly #typed = new Map<string, TypedSignal>();

  constructor(store: Store) {
    this.#store = store;
  }

  receive(place: TmuxPane, signal: Signal, { at, pid }: Message): void {
    const { id } = place;
    const current = this.#store.get(id);
    if (current && outranks(current.evidence, 'signal')) return;
    const { state, text, untilLeft, tokens, cwd } = signal;
    if (state) this.#forget(id);
    if (state === 'idle') this.#declaredIdle.add(id);
    if (
      state === 'working' &&
      signal.shell &&
      ancestry(signal.shell, serverPid()).at(-1)?.pid === place.pid
    ) {
      this.#typed.set(id, { shell: signal.shell });
    }
    if (state === 'clear') {
      this.#store.remove(id, 'signal: clear');
      return;
    }
    if (state || !current) this.#seat(place, signal, pid, at);
    this.#store.dispatch(id, { type: 'described', details: { tokens, cwd }, at }, 'signal');
    if (state) this.#store.dispatch(id, { type: 'declared', state, detail: text, untilLeft, at }, 'signal');
  }

  /** Removes the signals that no longer say anything, which would hide the screen's evidence for good. */
  dropSpent(now: number): void {
    for (const pane of this.#store.all().filter(({ evidence }) => evidence === 'signal')) {
      const speaksForIdle = pane.facts.tokens || (this.#declaredIdle.has(pane.id) && !isLeftBehind(pane));
      if (pane.state === 'idle' && !speaksForIdle) this.#drop(pane.id);
    }
    const typed = [...this.#typed].filter(([id]) => this.#store.get(id)?.evidence === 'signal');
    const dropEnded = (read: typeof processes.read) => {
      for (const [id, each] of typed)
        if (this.#typed.get(id) === each && jobHasEnded(each, read(each.shell), now)) this.#drop(id);
    };
    processes.readSoon(
      typed.map(([, { shell }]) => shell),
      dropEnded,
      logFault,
    );
  }

  #drop(id: string): void {
    this.#forget(id);
    this.#store.remove(id, 'signal: spent');
  }

  #seat(place: TmuxPane, signal: Signal, sender: number | undefined, at: number): void {
    const program = findProgram(place, this.#store.settings['screen.commands']);
    const seat = seatIn(place, program?.pid ?? ownerOf(place, signal, sender)) ?? seatIn(place);
    if (!seat) return;
    const agent = clean(signal.program ?? '', 24) || program?.name || 'program';
    const occupant = { ...seat, agent, evidence: 'signal' } as const;
    this.#store.put({ ...(this.#store.get(place.id) ?? newPane(occupant, at)), ...occupant }, 'signal');
  }

  #forget(id: string): void {
    this.#declaredIdle.delete(id);
    this.#typed.delete(id);
  }
}

// Ctrl-C in `paneline signal working; make; paneline signal done` skips the last command.
function jobHasEnded(typed: TypedSignal, shell: Process | undefined, now: number): boolean {
  if (!shell) return true;
  const { job } = typed;
  if (shell.foreground !== shell.group) typed.job = { first: job?.first ?? now, last: now };
  else if (job && job.last - job.first < JOB_MS) typed.job = undefined;
  else if (job) return now - job.last > PROMPT_MS;
  return false;
}

/** Whether a signal's only process is the pane's own, which outlives whatever sent it. */
export function isLeftBehind(pane: Pane): boolean {
  return pane.evidence === 'signal' && pane.pid === pane.root;
}

// A state that goes on ends with the job that sent it, such as a script or ssh. An outcome must outlive it.
function ownerOf(place: TmuxPane, signal: Signal, sender: number | undefined): number {
  if (signal.state === 'done' || signal.state === 'error' || signal.untilLeft) return place.pid;
  if (signal.fromOutput) return processes.read(place.pid)?.foreground ?? place.pid;
  return sender && ancestry(sender, place.pid).length > 0 ? sender : place.pid;
}
