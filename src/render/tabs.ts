// Edits the formats of the user's tabs.
import { both, expand, type Format, isSet, replace, when } from '../tmux/format.ts';
import { fragment, own, ownValue, SERVICE_RUNS } from '../tmux/options.ts';

const BADGE = expand(fragment('badge'));

const NAME = /#[WT]|window_name|pane_title|pane_current_(?:command|path)|window_\w*text/;

export function hasBadge(format: Format): boolean {
  return format.includes(fragment('badge'));
}

/** Right after the name, so that it sits inside a theme's decoration. */
export function addBadge(format: Format): Format {
  const pieces = splitPieces(format);
  const index = pieces.findLastIndex((piece) => !piece.startsWith('#[') && NAME.test(piece));
  const named = pieces[index];
  if (named !== undefined) return pieces.with(index, badgeAfter(named)).join('');
  const end = pieces.findLastIndex((piece) => /^#[^[]|\w/.test(piece) && !piece.startsWith('#['));
  return pieces.toSpliced(end < 0 ? pieces.length : end + 1, 0, BADGE).join('');
}

export function removeBadge(format: Format): Format {
  return format.replaceAll(BADGE, '');
}

/** Makes the format by which tmux names windows give the active pane's label, or else another pane's. */
export function addLabel(usualName: Format): Format {
  if (usualName.includes(own('tab')) || usualName.includes(fragment('label'))) return usualName;
  const label = ownValue('tab');
  const labels = `${when(isSet(label), `${label}␟`)}#{P:${when(isSet(label), `${label}␟`)}}`;
  // As a branch of a condition, its commas would end it.
  const usual = splitPieces(usualName).map((piece) =>
    piece.startsWith('#{') ? piece : piece.replace(/(?<!#)[,}]/g, '#$&'),
  );
  return when(both(SERVICE_RUNS, isSet(labels)), replace('␟.*', '', labels), usual.join(''));
}

// A condition that holds styles may hold the whole tab, so the badge goes into each of its branches.
function badgeAfter(piece: Format): Format {
  if (!piece.startsWith('#{?') || !piece.includes('#[')) return piece + BADGE;
  const parts: Format[] = [''];
  for (const inner of splitPieces(piece.slice(3, -1))) {
    if (inner === ',') parts.push('');
    else parts[parts.length - 1] += inner;
  }
  const [condition, ...branches] = parts;
  if (branches.length !== 2 || !branches.every((branch) => NAME.test(branch))) return piece + BADGE;
  return `#{?${condition},${branches.map(addBadge).join(',')}}`;
}

const CLOSERS: Record<string, string> = { '{': '}', '[': ']', '(': ')' };

/** Single characters, hash pairs, and whole `#{…}`, `#[…]` and `#(…)` groups. */
function splitPieces(format: Format): Format[] {
  const pieces: Format[] = [];
  for (let start = 0; start < format.length; ) {
    const end = format[start] === '#' ? groupEnd(format, start + 1) : start + 1;
    pieces.push(format.slice(start, end));
    start = end;
  }
  return pieces;
}

function groupEnd(format: Format, open: number): number {
  const closer = CLOSERS[format.charAt(open)];
  if (!closer) return open + 1;
  let depth = 0;
  for (let index = open; index < format.length; index++) {
    if (format[index] === format[open]) depth++;
    if (format[index] === closer && --depth === 0) return index + 1;
  }
  return format.length;
}
