// Turns what the terminal sends into keys, pastes and uses of the mouse.
import { EventEmitter } from 'node:events';
import { emitKeypressEvents, type Key } from 'node:readline';
import type { Point } from './terminal.ts';

export type Input =
  /** `name` is such as `a`, `C-o` or `S-tab`, and `sequence` is what the terminal sent. */
  | { type: 'key'; name: string; sequence: string }
  | { type: 'paste'; text: string }
  | ({ type: 'click' } & Point)
  | ({ type: 'wheel'; rows: number } & Point);

const [PASTE_START, PASTE_END] = ['\x1b[200~', '\x1b[201~'];
// Node's decoder names keys, but it breaks up mouse reports and joins Esc to the next key. So they are split here.
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it finds.
const SEQUENCE = /^(?:\x1b\[[0-?]*[ -/]*[@-~]|\x1bO[@-~]|\x1b[^\x1b\x0f]|.)/su;
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it finds.
const UNFINISHED = /^\x1b(?:\[[0-?]*[ -/]*|O)?$/;
const MOUSE = /^.\[<(\d+);(\d+);(\d+)([Mm])$/;
const WHEEL_ROWS: Record<string, number> = { 64: -1, 65: 1 };

const ESCAPE_WAIT_MS = 30;
// A paste whose end never comes must not swallow the keyboard.
const PASTE_WAIT_MS = 2000;

/** Calls `onInputs` once for each burst. */
export function readInputs(stream: NodeJS.ReadableStream, onInputs: (inputs: Input[]) => void): void {
  let pending = '';
  let timer: NodeJS.Timeout | undefined;
  const take = (isLast: boolean) => {
    const { inputs, rest } = decodeInputs(pending, isLast);
    pending = rest;
    clearTimeout(timer);
    if (rest) timer = setTimeout(take, rest.startsWith(PASTE_START) ? PASTE_WAIT_MS : ESCAPE_WAIT_MS, true);
    if (inputs.length > 0) onInputs(inputs);
  };
  stream.setEncoding('utf8').on('data', (text: string) => {
    pending += text;
    take(false);
  });
}

/** `rest` is the start of something whose end may still come, unless `isLast` says that it will not. */
export function decodeInputs(text: string, isLast: boolean): { inputs: Input[]; rest: string } {
  const inputs: Input[] = [];
  let rest = text;
  while (rest && (isLast || !UNFINISHED.test(rest))) {
    if (rest.startsWith(PASTE_START)) {
      const end = rest.indexOf(PASTE_END);
      if (end < 0 && !isLast) break;
      inputs.push({ type: 'paste', text: rest.slice(PASTE_START.length, end < 0 ? undefined : end) });
      rest = end < 0 ? '' : rest.slice(end + PASTE_END.length);
    } else {
      const sequence = rest.match(SEQUENCE)?.[0] ?? rest;
      inputs.push(...inputsOf(sequence));
      rest = rest.slice(sequence.length);
    }
  }
  return { inputs, rest };
}

function inputsOf(sequence: string): Input[] {
  const [, button, column, row, edge] = sequence.match(MOUSE) ?? [];
  if (!button) return [{ type: 'key', name: nameOf(sequence), sequence }];
  const at = { x: Number(column) - 1, y: Number(row) - 1 };
  const rows = WHEEL_ROWS[button];
  if (rows) return [{ type: 'wheel', rows, ...at }];
  return button === '0' && edge === 'M' ? [{ type: 'click', ...at }] : [];
}

function nameOf(sequence: string): string {
  if (sequence === '\x1b') return 'escape';
  let key: Key = {};
  // A decoder for each key, so that one which it does not know cannot spoil the next.
  const source = new EventEmitter().on('keypress', (_, decoded: Key) => {
    key = decoded;
  });
  emitKeypressEvents(source as NodeJS.ReadableStream);
  source.emit('data', sequence);
  if (key.sequence !== sequence) return '';
  return `${key.ctrl ? 'C-' : ''}${key.meta ? 'M-' : ''}${key.shift ? 'S-' : ''}${key.name ?? ''}`;
}
