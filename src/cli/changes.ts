// Shows changes to files, by their names or line by line.
import { structuredPatch } from 'diff';
import type { FileChange } from '../setup/plan.ts';
import { abbreviateHome } from '../system/paths.ts';
import { mask } from '../text/mask.ts';
import { paint } from '../text/paint.ts';
import { print } from './print.ts';

export const row = (name: string, text: string): string => `  ${name.padEnd(10)}${text}`;

/** Those that paneline can make itself. */
export function fileRows(changes: FileChange[], what = ''): string[] {
  const writable = changes.filter(({ obstacle }) => !obstacle);
  return [...new Set(writable.map(({ target }) => target.name))].flatMap((name) => {
    const files = writable.filter(({ target }) => target.name === name).map(heading);
    // Each further account adds files, and the list must still fit on a screen.
    const shown = files.length > 2 ? [files[0], `and ${files.length - 1} more files`] : files;
    return shown.map((file, index) => row(index === 0 ? name : '', file + what));
  });
}

export function diffs(changes: FileChange[]): string[] {
  return changes.flatMap((change) => [paint('bold', heading(change)), ...diffLines(change), '']);
}

export function byHand(changes: FileChange[]): FileChange[] {
  return changes.filter(({ obstacle }) => obstacle);
}

/** For a file that could still be replaced when the changes were shown. */
export function showNewObstacles(shown: FileChange[], changes: FileChange[]): void {
  const known = byHand(shown).map(({ target }) => target.path);
  for (const line of diffs(byHand(changes).filter(({ target }) => !known.includes(target.path)))) print(line);
}

function heading(change: FileChange): string {
  return abbreviateHome(change.target.path) + remark(change);
}

function remark({ from, to, obstacle }: FileChange): string {
  if (obstacle) return ` ${obstacle}, so make this change yourself:`;
  if (from === null) return ' (new)';
  return to === null ? ' (delete)' : '';
}

function diffLines({ target, from, to, obstacle }: FileChange): string[] {
  const readable = (text: string | null) =>
    Buffer.from(text ?? '', target.encoding)
      .toString()
      .replaceAll('\r', '');
  const { hunks } = structuredPatch('', '', readable(from), readable(to), '', '', {
    context: obstacle ? 2 : 0,
  });
  const draw = (line: string) => {
    // The user's own lines can hold a key. Only those that they have to copy are shown as they are.
    if (line.startsWith('+')) return paint('green', obstacle ? line : mask(line));
    return line.startsWith('-') ? paint('red', mask(line)) : mask(line);
  };
  return hunks.flatMap(({ oldStart, lines }) => [
    ...(from ? [paint('dim', `At line ${oldStart}:`)] : []),
    ...lines.filter((line) => !line.startsWith('\\')).map(draw),
  ]);
}
