// Reads a state from two samples of a screen. Silence proves nothing, so this never says done.
import type { BlockedState } from '../state/states.ts';

// The key hints that go with a dialog, not its wording, which also turns up in ordinary output.
const DIALOGS: [BlockedState, RegExp][] = [
  ['plan', /Would you like to proceed\?[\s\S]{0,200}^\W*[❯›●>] \d\. /m],
  ['question', /enter to select\b.*esc to cancel|enter to submit answer|enter submit +esc dismiss/i],
  ['permission', /^(?=[\s\S]*^\W*[❯›●>] \d\. )\W*1\. (?:Yes|Allow)\b[\s\S]*^\W*[2-9]\. No\b/m],
  ['permission', /Allow once +Allow always +Reject/],
];
const YES_OR_NO = /(?:[[(]y(?:es)?\/no?[\])]|\(Y\)es\/\(N\)o.*)[:?]? *$/i;
const DIALOG_LINES = 20;

export function visibleDialog(lines: string[]): BlockedState | undefined {
  const end = lines.filter((line) => line.trim()).slice(-DIALOG_LINES);
  if (YES_OR_NO.test(end.at(-1) ?? '')) return 'permission';
  return DIALOGS.find(([, pattern]) => pattern.test(end.join('\n')))?.[0];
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
