import type { Message, Signal } from '../inbox/messages.ts';
import { newPane, type Pane } from '../state/pane.ts';
import { outranks } from '../state/states.ts';
import { processes } from '../system/processes.ts';
import { clean } from '../text/clean.ts';
import type { TmuxPane } from '../tmux/panes.ts';
import { findProgram, seatIn } from './owner.ts';
import type { Store } from './store.ts';

/** Applies what `paneline signal` or a watched escape sequence says. */
export function receiveSignal(store: Store, place: TmuxPane, signal: Signal, { at, pid }: Message): void {
  const { id } = place;
  const current = store.get(id);
  if (current && outranks(current.evidence, 'signal')) return;
  const { state, text, untilLeft, tokens, cwd } = signal;
  if (state === 'clear') {
    store.remove(id, 'signal: clear');
    return;
  }

  if (state || !current) {
    const program = findProgram(place, store.settings['screen.commands']);
    const seat = seatIn(place, program?.pid ?? senderOf(place, signal, pid)) ?? seatIn(place);
    if (!seat) return;
    const agent = clean(signal.program ?? '', 24) || program?.name || 'program';
    const occupant = { ...seat, agent, evidence: 'signal' } as const;
    store.put({ ...(current ?? newPane(occupant, at)), ...occupant }, 'signal');
  }
  store.dispatch(id, { type: 'described', details: { tokens, cwd }, at }, 'signal');
  if (state) store.dispatch(id, { type: 'declared', state, detail: text, untilLeft, at }, 'signal');
}

/** A signal that nothing is behind any more would hide the screen's evidence for good. */
export function dropSpentSignals(store: Store): void {
  for (const pane of store.all()) {
    if (isLeftBehind(pane) && pane.state === 'idle' && !pane.facts.tokens)
      store.remove(pane.id, 'signal: spent');
  }
}

export function isLeftBehind(pane: Pane): boolean {
  return pane.evidence === 'signal' && pane.pid === pane.root;
}

// A state that goes on ends with the job in the foreground, such as a script or ssh, so that it cannot
// stick. An outcome must outlive the job that it is about.
function senderOf(place: TmuxPane, signal: Signal, messenger: number | undefined): number {
  if (signal.state === 'done' || signal.state === 'error' || signal.untilLeft) return place.pid;
  const job = processes.read(place.pid)?.foreground ?? place.pid;
  return job === messenger ? place.pid : job;
}
