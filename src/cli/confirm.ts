import { createInterface } from 'node:readline';
import { structuredPatch } from 'diff';
import type { FileChange } from '../setup/plan.ts';
import { abbreviateHome } from '../system/paths.ts';
import { mask } from '../text/mask.ts';
import { paint } from '../text/paint.ts';
import { print } from './print.ts';

export function showChanges(changes: FileChange[]): void {
  for (const change of changes) {
    print(paint('bold', abbreviateHome(change.target.path) + remark(change)), ...diffLines(change), '');
  }
}

/** For a file that could still be replaced when the changes were shown. */
export function showNewObstacles(shown: FileChange[], changes: FileChange[]): void {
  const known = shown.filter(({ obstacle }) => obstacle).map(({ target }) => target.path);
  showChanges(changes.filter(({ target, obstacle }) => obstacle && !known.includes(target.path)));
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

/** Throws unless the user agrees. */
export async function confirm(question: string): Promise<void> {
  const prompt = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await new Promise<string>((resolve) => {
    prompt.question(`${question} [y/N] `, resolve);
    prompt.on('close', () => resolve(''));
  });
  prompt.close();
  if (!/^y(?:es)?$/i.test(answer.trim()))
    throw new Error('nothing was changed. To go ahead without being asked, use --yes.');
}
