// A pane's screen, with its colours and nothing else that could drive a terminal.
import { type AnsiCode, reduceAnsiCodesIncremental, tokenize } from '@alcalzone/ansi-tokenize';
import { tryTmux } from '../tmux/client.ts';
import { type Line, splitAt, styled, textOf, wrap } from './spans.ts';
import type { Picture, Point } from './terminal.ts';

const HEADER = '#{cursor_flag} #{cursor_x} #{cursor_y} #{||:#{pane_dead},#{pane_input_off}}';
// Colours, links, and the shifts into and out of the line-drawing set. tmux prints no other sequence.
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it finds.
const CONTROL = /(\x1b\[[\d;:]*m|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|[\x0e\x0f])/;
const [DRAWING_LETTERS, DRAWING_SIGNS] = ['jklmnqtuvwx', '┘┐┌└┼─├┤┴┬│'];
const RESET = '\x1b[0m';

export interface Screen extends Picture {
  /** The pane is dead, or its input is turned off. */
  ignoresKeys?: boolean;
}

/** Undefined once the pane has closed. */
export function captureScreen(pane: string): string | undefined {
  return tryTmux(['display-message', '-p', '-t', pane, HEADER], ['capture-pane', '-p', '-e', '-t', pane]);
}

export function parseScreen(capture: string): Screen {
  const [header = '', ...rows] = capture.split('\n');
  const [isShown, x = 0, y = 0, ignoresKeys] = header.split(' ').map(Number);
  // tmux states a colour once, however many rows it lasts.
  let pen: AnsiCode[] = [];
  let isDrawing = false;
  const spansOf = (piece: string, index: number): Line => {
    if (index % 2 === 0) {
      const style = pen.map(({ code }) => code.slice(2, -1));
      return styled(isDrawing ? withDrawingSigns(piece) : piece, style);
    }
    if (piece.length === 1) isDrawing = piece === '\x0e';
    else if (piece.endsWith('m')) pen = reduceAnsiCodesIncremental(pen, codesOf(piece));
    return [];
  };
  const lines = rows.map((row) => row.split(CONTROL).flatMap(spansOf));
  return { lines, cursor: isShown ? { x, y } : undefined, ignoresKeys: ignoresKeys === 1 };
}

// A screen repeats a few sequences many times.
const knownCodes = new Map<string, AnsiCode[]>();
const MOST_KNOWN_CODES = 5000;

function codesOf(sequence: string): AnsiCode[] {
  if (knownCodes.size > MOST_KNOWN_CODES) knownCodes.clear();
  const codes = knownCodes.get(sequence) ?? tokenize(withoutColons(sequence)).filter(isCode);
  knownCodes.set(sequence, codes);
  return codes;
}

const isCode = (token: { type: string }): token is AnsiCode => token.type === 'ansi';

// The library reads no parameter with a colon. A curly or dotted underline becomes a plain one.
function withoutColons(sequence: string): string {
  if (sequence === '\x1b[m') return RESET;
  const parameters = sequence.slice(2, -1).split(';');
  const kept = parameters.map((each) => each.replace(/^4:\d$/, '4')).filter((each) => !each.includes(':'));
  return kept.length > 0 ? `\x1b[${kept.join(';')}m` : '';
}

function withDrawingSigns(text: string): string {
  return text.replace(/[j-x]/g, (letter) => DRAWING_SIGNS[DRAWING_LETTERS.indexOf(letter)] ?? letter);
}

/**
 * Fits a screen to a narrower and lower space. A row wraps only where a cut would lose words, and runs of empty
 * rows shrink only where the screen is too high.
 */
export function fitScreen({ lines, cursor }: Picture, width: number, height: number): Picture {
  const isEmpty = lines.map((line, y) => y !== cursor?.y && !textOf(line).trim());
  const used = lines.slice(0, isEmpty.lastIndexOf(false) + 1);
  const fitted: Line[] = [];
  let movedCursor: Point | undefined;
  for (const [y, line] of used.entries()) {
    if (used.length > height && isEmpty[y] && isEmpty[y - 1]) continue;
    const [head, rest] = splitAt(line, width);
    const rows = hasWords(rest) ? wrap(line, width) : [head];
    if (y === cursor?.y) {
      const row = Math.min(rows.length - 1, Math.floor(cursor.x / width));
      movedCursor = { x: Math.min(width - 1, cursor.x - row * width), y: fitted.length + row };
    }
    fitted.push(...rows.slice(0, Math.max(1, rows.findLastIndex(hasWords) + 1)));
  }
  return { lines: fitted, cursor: movedCursor };
}

// Anything but spaces and the lines of boxes.
const hasWords = (line: Line) => /[^\s\u2500-\u259f]/.test(textOf(line));
