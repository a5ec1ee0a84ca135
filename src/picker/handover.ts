import { glyphOf } from '../render/glyphs.ts';
import type { Settings } from '../settings/table.ts';
import { cut } from './cut.ts';
import type { Entry } from './entries.ts';
import type { Input } from './input.ts';
import { captureScreen, fitScreen, parseScreen, type Screen } from './pane-screen.ts';
import { sendInputs } from './send-input.ts';
import { blank, joined, type Line, spread, styled, textOf, widthOf, withStyle } from './spans.ts';
import type { Picture, Point, Size } from './terminal.ts';
import { BAD, BRIGHT, INVERSE, type Signs, signsOf, WAITING } from './theme.ts';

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
  /** Rows from the usual view, which shows the cursor and as much of the end as it can. */
  #scrolled = 0;

  constructor(pane: string, place: Line) {
    this.pane = pane;
    this.#place = textOf(place);
    this.load();
  }

  send(inputs: Input[]): void {
    for (const input of inputs) this.#scrolled = input.type === 'wheel' ? this.#scrolled + input.rows : 0;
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
    const signs = signsOf(settings);
    const { ellipsis } = signs;
    const room = Math.max(1, height - SIGN_ROWS);
    const { lines, cursor } = fitScreen(this.#screen, width, room);
    const first = this.#firstRow(Math.max(0, lines.length - room), cursor);
    const hidden = describeHidden(first, lines.length - first - room, signs);
    const status = cut([...blank(1), ...this.#status(entry, settings)], width - widthOf(hidden), ellipsis);
    const showsCursor = cursor && cursor.y >= first && cursor.y < first + room;
    return {
      lines: [
        this.#sign(width, ellipsis),
        spread(status, hidden, width),
        ...lines.slice(first, first + room),
      ],
      cursor: showsCursor ? { x: cursor.x, y: cursor.y - first + SIGN_ROWS } : undefined,
    };
  }

  #firstRow(most: number, cursor: Point | undefined): number {
    const usual = Math.min(most, cursor?.y ?? most);
    this.#scrolled = Math.max(-usual, Math.min(most - usual, this.#scrolled));
    return usual + this.#scrolled;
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

// Nobody should approve a command without knowing that its start is out of sight.
function describeHidden(above: number, below: number, { up, down }: Signs): Line {
  const parts = [above > 0 && `${above} more ${up}`, below > 0 && `${below} more ${down}`].filter(Boolean);
  return styled(parts.length > 0 ? `  ${parts.join('  ')}  Wheel scrolls ` : '', WAITING);
}
