import { glyphOf } from '../render/glyphs.ts';
import type { Settings } from '../settings/table.ts';
import { cut } from './cut.ts';
import type { Entry } from './entries.ts';
import type { Input } from './input.ts';
import { captureScreen, fitScreen, parseScreen, type Screen } from './pane-screen.ts';
import { sendInputs } from './send-input.ts';
import { blank, joined, type Line, spread, styled, textOf, widthOf, withStyle } from './spans.ts';
import type { Picture, Size } from './terminal.ts';
import { BAD, BRIGHT, INVERSE, signsOf, WAITING } from './theme.ts';

const SIGN_ROWS = 2;

/**
 * The keyboard, while one pane has it. Only the user ends that: if it ended with the agent or the pane, the rest
 * of what they type would go to the list, and from there to another agent.
 */
export class Handover {
  readonly pane: string;
  readonly #place: string;
  #capture: string | undefined;
  #screen: Screen = { lines: [] };
  #wasRefused = false;

  constructor(pane: string, place: Line) {
    this.pane = pane;
    this.#place = textOf(place);
    this.load();
  }

  send(inputs: Input[]): void {
    try {
      sendInputs(this.pane, inputs);
      this.#wasRefused = false;
    } catch {
      this.#wasRefused = true;
    }
  }

  load(): void {
    const capture = captureScreen(this.pane);
    if (capture !== this.#capture) this.#screen = capture ? parseScreen(capture) : { lines: [] };
    this.#capture = capture;
  }

  /** The pane gets all the room that there is, so that its dialog can be read whole. */
  draw(entry: Entry | undefined, { width, height }: Size, settings: Settings): Picture {
    const { ellipsis } = signsOf(settings);
    const room = Math.max(1, height - SIGN_ROWS);
    const { lines, cursor } = fitScreen(this.#screen, width, room);
    const first = Math.max(0, Math.min(lines.length - room, cursor?.y ?? lines.length));
    const status = cut([...blank(1), ...this.#status(entry, settings)], width, ellipsis);
    return {
      lines: [this.#sign(width, ellipsis), status, ...lines.slice(first, first + room)],
      cursor: cursor && { x: cursor.x, y: cursor.y - first + SIGN_ROWS },
    };
  }

  #sign(width: number, ellipsis: string): Line {
    const back = styled(' Ctrl-O back ');
    const words = this.#capture ? `TYPING INTO ${this.#place}` : `${this.#place} HAS CLOSED`;
    const sign = spread(cut(styled(` ${words}`), width - widthOf(back), ellipsis), back, width);
    return withStyle(sign, [...BRIGHT, ...INVERSE, ...(this.#capture ? WAITING : BAD)]);
  }

  #status(entry: Entry | undefined, settings: Settings): Line {
    if (!this.#capture || this.#screen.ignoresKeys) return styled('Your keys go nowhere.', BAD);
    if (this.#wasRefused) return styled('tmux did not take your last keys.', BAD);
    if (!entry) return styled('The agent has ended. Your keys go to what now runs in its pane.', BAD);
    const { state, goal } = entry.fields;
    return joined([joined([styled(glyphOf(entry.view.badge, settings)), state]), goal], blank(2));
  }
}
