// What a screen means depends on when it is seen. A menu that the user opened has the shape of a dialog, so
// the less reason an agent has to ask at that moment, the more plainly the screen has to ask.
import type { Adapter } from '../../hooks/adapter.ts';
import { type VisibleDialog, visibleDialog } from '../../signals/dialog.ts';
import { showsInput, typedText } from '../../signals/live-end.ts';
import { matchPatterns, type ScreenRules } from '../../signals/rules.ts';
import { isOutput } from '../../signals/screen.ts';
import type { PaneEvent } from '../../state/events.ts';
import type { Pane } from '../../state/pane.ts';
import { isBlocked } from '../../state/states.ts';
import type { Screen } from '../../tmux/capture.ts';
import { Narrator } from './narrator.ts';

const QUICK_MS = 400;
const USUAL_MS = 1000;
const IDLE_AFTER_MS = 1100;
// tmux gives the time of the last key in whole seconds.
const TYPING_MS = 1500;
// Dialogs can follow a turn's end, and the first sight of the input box, by this long on a busy machine.
const AFTER_TURN_MS = 2500;
const AFTER_INPUT_MS = 15_000;
const LONGEST_START_MS = 30_000;

/** Reads the samples of one process's screen. */
export class ScreenReader {
  readonly pid: number;
  readonly #agent: Adapter | undefined;
  readonly #narrator = new Narrator();
  #screen: Screen | undefined;
  #changedAt: number;
  /** How many samples in a row showed output. A single one is only a repaint. */
  #streak = 0;
  #restingSamples = 0;
  #workedAt = Number.NEGATIVE_INFINITY;
  #startEndsAt: number;
  #hasShownInput = false;

  constructor({ pid, facts }: Pane, agent: Adapter | undefined, now: number) {
    this.pid = pid;
    this.#agent = agent;
    this.#changedAt = now;
    this.#startEndsAt = facts.topic.task ? now : now + LONGEST_START_MS;
  }

  /** How often the screen is to be sampled now, if at all. */
  intervalFor(pane: Pane, now: number): number | undefined {
    const { state, activity } = pane;
    if (state === 'working') this.#workedAt = now;
    else if (activity.turn !== 'none')
      this.#workedAt = Math.max(this.#workedAt, Math.min(activity.turnAt, now));
    if (activity.liveStatus?.says === 'idle') this.#hasShownInput = true;
    if (activity.turn !== 'none') this.#startEndsAt = 0;
    const isChanging = now - this.#changedAt < 2 * IDLE_AFTER_MS;
    if (this.#hasOnlyScreen(pane)) return isChanging ? QUICK_MS : USUAL_MS;
    if (activity.dialog) return USUAL_MS;
    if (isBlocked(state)) return this.#knowsTooLittle(pane) ? USUAL_MS : undefined;
    if (now < this.#startEndsAt) return isChanging ? QUICK_MS : USUAL_MS;
    return now - this.#workedAt < AFTER_TURN_MS ? USUAL_MS : undefined;
  }

  read(pane: Pane, screen: Screen, rules: ScreenRules, now: number): PaneEvent[] {
    const hasOnlyScreen = this.#hasOnlyScreen(pane);
    if (hasOnlyScreen || now < this.#startEndsAt) this.#compare(screen, now);
    const { dialog: matched, isBusy } = matchPatterns(rules, screen.lines);
    const visible = matched ? { ...matched, shape: 'request' as const } : visibleDialog(screen.lines);
    const dialog =
      visible && this.#counts(visible, pane, now)
        ? { kind: visible.kind, detail: visible.detail }
        : undefined;
    const hasInput = !visible && showsInput(screen.lines);
    this.#followStart(dialog !== undefined, hasInput, now);
    this.#restingSamples =
      isBusy === false && !visible && isAtPrompt(pane, screen) ? this.#restingSamples + 1 : 0;
    const read: PaneEvent = { type: 'screenRead', dialog, isAtRest: this.#restingSamples > 1 };
    if (!hasOnlyScreen) return [read];
    const story = rules.tell?.(screen.lines, screen.title);
    if (story)
      return [...this.#narrator.hear(story, isBusy === true, pane.activity.turn === 'running'), read];
    const changes = this.#streak >= 2 || (pane.state === 'working' && now - this.#changedAt < IDLE_AFTER_MS);
    const says = (isBusy ?? changes) && !visible ? 'busy' : 'ready';
    return [{ type: 'liveStatusRead', liveStatus: { says, lag: 0 } }, read];
  }

  // A live status does not say what is asked. And with no title, nothing else says when it has been answered.
  #knowsTooLittle({ detail, activity }: Pane): boolean {
    return activity.liveStatus ? !detail && activity.waits.length === 0 : this.#agent?.titles !== undefined;
  }

  #hasOnlyScreen({ evidence }: Pane): boolean {
    return evidence === 'screen' && !this.#agent?.titles;
  }

  #compare(screen: Screen, now: number): void {
    const before = this.#screen;
    const changed = before?.size === screen.size && isOutput(before.lines, screen.lines);
    this.#screen = screen;
    this.#streak = changed && now - screen.typedAt >= TYPING_MS ? this.#streak + 1 : 0;
    if (changed) this.#changedAt = now;
  }

  #counts({ shape }: VisibleDialog, pane: Pane, now: number): boolean {
    const { turn, liveStatus, dialog } = pane.activity;
    const hasOnlyScreen = this.#hasOnlyScreen(pane);
    if (dialog || shape === 'request' || isBlocked(pane.state)) return true;
    // An agent that still says it is busy has not stopped for this.
    if (liveStatus?.says === 'busy' && !hasOnlyScreen) return false;
    if (shape === 'decision' || (now < this.#startEndsAt && !this.#hasShownInput)) return true;
    if (!hasOnlyScreen) return turn === 'running';
    return shape === 'question' || now - this.#workedAt < AFTER_TURN_MS;
  }

  #followStart(hasDialog: boolean, hasInput: boolean, now: number): void {
    if (now >= this.#startEndsAt) return;
    if (hasDialog) this.#startEndsAt = now + LONGEST_START_MS;
    if (hasInput) this.#startEndsAt = Math.min(this.#startEndsAt, now + AFTER_INPUT_MS);
    this.#hasShownInput ||= hasInput;
  }
}

// Other text in the box hides the signs of work. Esc before any output puts the prompt back there.
function isAtPrompt({ facts: { progress } }: Pane, { lines }: Screen): boolean {
  const typed = typedText(lines);
  return (
    typed === '' || (!progress.newest && typed?.slice(0, 20) === progress.prompt?.slice(0, 20) && !!typed)
  );
}
