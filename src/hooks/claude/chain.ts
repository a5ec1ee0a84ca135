// After /rewind the undone turns stay in the transcript. Only the chain of parents is the conversation.
import type { Entry } from '../../summarize/conversation.ts';
import { templateWithShell } from './command-template.ts';
import { type ClaudeEntry, entriesIn } from './entries.ts';

const ROOT = 'null';
const LONGEST_UNDONE_BYTES = 16 << 20;

export function* readEntries(lines: Iterable<Buffer>): Generator<Entry> {
  let expansion: ClaudeEntry | undefined;
  for (const entry of markUndone(lines)) {
    if (expansion && entry.kind === 'user' && entry.text.startsWith('/')) {
      const { cwd, text, ...rest } = expansion;
      yield { ...rest, text: templateWithShell(entry.text, cwd) ?? text };
    }
    expansion = entry.kind === 'expansion' ? entry : undefined;
    if (!expansion) yield entry;
  }
}

function* markUndone(lines: Iterable<Buffer>): Generator<ClaudeEntry> {
  let wanted: string | undefined;
  // Off the chain, and undone if it goes on before them. Real transcripts also have links that lead nowhere.
  let passed: Entry[] = [];
  let passedBytes = 0;
  let isBeforeRoot = false;
  for (const line of lines) {
    const parent = parentOf(line);
    const entries = entriesIn(line).reverse();
    isBeforeRoot ||= wanted === ROOT && parent !== undefined && parent !== ROOT;
    const isLink = parent && (!wanted || wanted === ROOT || isRecord(line, wanted));
    passedBytes += line.length;
    if (isBeforeRoot) yield* entries.map(undone);
    else if (wanted && !isLink && passedBytes < LONGEST_UNDONE_BYTES) passed.push(...entries);
    else {
      // Tool calls that ran side by side branch off too, but without a prompt.
      yield* isLink && passed.some(({ kind }) => kind === 'user') ? passed.map(undone) : passed;
      yield* entries;
      [passed, passedBytes, wanted] = [[], 0, parent];
    }
  }
  yield* passed;
}

const undone = (entry: Entry): Entry => ({ ...entry, undone: true });

function isRecord(line: Buffer, id: string): boolean {
  return line.includes(`"uuid":"${id}"`) || line.includes(`"uuid": "${id}"`);
}

/** Undefined for a line that is no link of the main chain. */
function parentOf(line: Buffer): string | undefined {
  const parent = fieldOf(line, 'parentUuid');
  if (!parent || fieldOf(line, 'isSidechain') === 'true') return undefined;
  if (parent !== ROOT) return parent;
  // A compaction starts a new chain, which goes on from the old one.
  return line.includes('"compact_boundary"') ? fieldOf(line, 'logicalParentUuid') : ROOT;
}

function fieldOf(line: Buffer, key: string): string | undefined {
  const start = line.indexOf(`"${key}":`);
  return start < 0 ? undefined : line.toString('latin1', start, start + 100).match(/: ?"?([\w-]+)/)?.[1];
}
