// The only place that writes to the picker's terminal.
import { type Line, PADDING, type Span, splitAt, widthOf } from './spans.ts';

export interface Size {
  width: number;
  height: number;
}

/** A cell, counted from 0. */
export interface Point {
  x: number;
  y: number;
}

export interface Picture {
  lines: Line[];
  cursor?: Point;
}

// The alternate screen, clicks in SGR form and marked pastes. No wrapping, in case a terminal disagrees on a width.
const ENTER = '\x1b[?1049h\x1b[?1000h\x1b[?1006h\x1b[?2004h\x1b[?7l';
const LEAVE = '\x1b[?7h\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?25h\x1b[?1049l';
const COLOUR = /^(?:[349]\d|10\d|58)/;
const HAS_COLOUR = !process.env.NO_COLOR;

export class Terminal {
  #rows: string[] = [];
  #cursor = '';

  constructor() {
    process.stdin.setRawMode(true);
    process.stdout.write(ENTER);
    process.on('exit', () => process.stdout.write(LEAVE));
    process.on('SIGTERM', () => process.exit(143));
    process.stdout.on('resize', () => {
      this.#rows = [];
    });
  }

  get size(): Size {
    return { width: process.stdout.columns || 80, height: process.stdout.rows || 24 };
  }

  /** Writes only the rows that have changed. */
  show({ lines, cursor }: Picture): void {
    const { width, height } = this.size;
    const rows = Array.from({ length: height }, (_, row) => encode(splitAt(lines[row] ?? [], width)[0]));
    const changes = rows
      .map((text, row) => (text === this.#rows[row] ? '' : `\x1b[${row + 1}H\x1b[2K${text}`))
      .join('');
    const placeCursor = cursor ? `\x1b[${cursor.y + 1};${cursor.x + 1}H\x1b[?25h` : '';
    if (changes || placeCursor !== this.#cursor) process.stdout.write(`\x1b[?25l${changes}${placeCursor}`);
    [this.#rows, this.#cursor] = [rows, placeCursor];
  }
}

// Terminals disagree on the width of some emoji and scripts. A gap ends at a stated column, so that this shifts
// no later field.
function encode(line: Line): string {
  let column = 1;
  return line
    .map((span) => {
      column += widthOf([span]);
      return span.style === PADDING ? `\x1b[${column}G` : encodeSpan(span);
    })
    .join('');
}

// NO_COLOR leaves bold, underline and inverse, which mark the selection and the matches.
function encodeSpan({ text, style }: Span): string {
  const codes = HAS_COLOUR ? style : style.filter((code) => !COLOUR.test(code));
  return codes.length > 0 ? `\x1b[${codes.join(';')}m${text}\x1b[0m` : text;
}
