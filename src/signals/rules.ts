// What is known of one program's screen, from its adapter or from the user's settings.
import type { Dialog } from '../state/parts.ts';
import { BLOCKED_STATES, type BlockedState } from '../state/states.ts';

/** Each pattern is tried on the last rows that hold text. A dialog's can name a group `detail`. */
export type Patterns = Partial<Record<BlockedState | 'busy', RegExp>>;

export interface ScreenRules extends Patterns {
  /** For a program whose screen and title are all that there is, and tell more than its state. */
  tell?(lines: string[], title: string): Story;
}

export interface Story {
  /** The latest. */
  prompt?: string;
  step?: string;
  tokens?: number;
  /** How the last turn ended. Without one it was interrupted. */
  ending?: { reply: string } | { error: string };
}

const ROWS = 15;

export function compilePatterns(given: Partial<Record<keyof Patterns, string | string[]>>): Patterns {
  const compile = (sources: string | string[]) =>
    new RegExp(
      [sources]
        .flat()
        .map((source) => `(?:${source})`)
        .join('|'),
      'm',
    );
  return Object.fromEntries(Object.entries(given).map(([name, sources]) => [name, compile(sources)]));
}

export function matchPatterns(patterns: Patterns, lines: string[]): { dialog?: Dialog; isBusy?: boolean } {
  const text = lines
    .filter((line) => line.trim())
    .slice(-ROWS)
    .join('\n');
  // A plan or a question can offer yes and no as well.
  const [dialog] = BLOCKED_STATES.toReversed().flatMap((kind) => {
    const match = patterns[kind]?.exec(text);
    return match ? { kind, detail: match.groups?.detail ?? match[0] } : [];
  });
  return { dialog, isBusy: patterns.busy?.test(text) };
}
