// Reads a state from two samples of a screen. Silence proves nothing, so this never says done.
import type { BlockedState } from '../state/states.ts';

/** A pattern for the last rows of a screen. It should match key hints, since a dialog's wording also turns up in output. */
export interface Dialog {
  kind: BlockedState;
  pattern: RegExp;
}

// Shapes that several agents draw.
export const SELECT_OR_CANCEL = /enter to select\b.*esc to cancel/i;
export const NUMBERED_YES_OR_NO =
  /^(?=[\s\S]*^\W*[❯›●>] \d\. )\W*1\. (?:Yes|Allow)\b[\s\S]*^\W*[2-9]\. No\b/m;

// A plan or a question can offer yes and no as well.
const MOST_SPECIFIC_FIRST: BlockedState[] = ['plan', 'question', 'permission'];
const YES_OR_NO = /(?:[[(]y(?:es)?\/no?[\])]|\(Y\)es\/\(N\)o.*)[:?]? *$/i;
const DIALOG_LINES = 20;

export function visibleDialog(lines: string[], dialogs: Dialog[]): BlockedState | undefined {
  const end = lines.filter((line) => line.trim()).slice(-DIALOG_LINES);
  if (YES_OR_NO.test(end.at(-1) ?? '')) return 'permission';
  const seen = dialogs.filter(({ pattern }) => pattern.test(end.join('\n'))).map(({ kind }) => kind);
  return MOST_SPECIFIC_FIRST.find((kind) => seen.includes(kind));
}

/** Whether the change between two samples is output, rather than nothing or typing. */
export function isOutput(before: string[], after: string[]): boolean {
  const rows = Array.from({ length: Math.max(before.length, after.length) }, (_, row) => row);
  const changed = rows.filter((row) => before[row] !== after[row]);
  const [row = 0] = changed;
  if (changed.length !== 1) return changed.length > 1;
  return !isEdit(withoutFrame(before[row]), withoutFrame(after[row]));
}

function withoutFrame(line = ''): string {
  return line.replace(/[ │┃]+$/, '');
}

// Typing only adds or removes at one place, where a spinner or a counter replaces.
function isEdit(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  let common = 0;
  while (common < short.length && short[common] === long[common]) common++;
  return long.endsWith(short.slice(common));
}
