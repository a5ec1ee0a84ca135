import { createInterface } from 'node:readline';
import { structuredPatch } from 'diff';
import type { Change } from '../setup/plan.ts';
import { abbreviateHome } from '../system/paths.ts';
import { mask } from '../text/mask.ts';
import { paint } from '../text/paint.ts';
import { print } from './print.ts';

export function showChanges(changes: Change[]): void {
  for (const { target, from, to, readOnly } of changes) {
    const readable = (text: string | null) =>
      Buffer.from(text ?? '', target.encoding)
        .toString()
        .replaceAll('\r', '');
    const note = readOnly
      ? ' is read-only, so make this change yourself:'
      : from === null
        ? ' (new)'
        : to === null
          ? ' (delete)'
          : '';
    const { hunks } = structuredPatch('', '', readable(from), readable(to), '', '', { context: 0 });
    const lines = hunks.flatMap((hunk) => hunk.lines).filter((line) => !line.startsWith('\\'));
    // The user's own neighbouring line can hold a key.
    print(
      paint('bold', abbreviateHome(target.path) + note),
      ...lines.map((line) => paint(line.startsWith('+') ? 'green' : 'red', mask(line))),
      '',
    );
  }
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
