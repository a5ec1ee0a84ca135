// Tells an agent's flags from its prompt and from the values of other flags.
import { basename } from 'node:path';
import { HAS_PROC } from '../system/process/running.ts';

/** The command line of a program that takes one prompt. A flag that is not listed may take any text. */
export interface Grammar {
  program: string;
  /** Flags that take no value. */
  switches: RegExp;
  /** Flags whose value has no spaces. */
  wordFlags: RegExp;
  /** Flags that take the next argument even if it looks like a flag. */
  greedyFlags?: RegExp;
  /** Flags that take every argument up to the next flag. */
  listFlags?: RegExp;
  /** Subcommands, each with the number of operands that it takes before the prompt. */
  commands: Record<string, number>;
}

export interface Flag {
  name: string;
  /** Where arguments came apart, this runs up to the next flag, and the real value may be only its start. */
  value: string;
  /** The words may just as well be the end of the prompt. */
  mayBePrompt: boolean;
}

const FLAG = /^(--\w[\w-]*)(?:=(.*))?$|^(-[a-z])(?:=?(\S.*))?$/is;
export const SHELL = /^-?(?:(?:ba|da|z|k|mk|a|c|tc|fi)?sh|nu|busybox)$/;
export const INTERPRETER = new RegExp(
  `^(?:node(?:js)?|bun|deno|[Pp]ython[\\d.]*|ruby|perl)$|${SHELL.source}`,
);

/**
 * Without /proc the arguments are split at spaces. A word then counts as a flag if it is one in any reading
 * that the program would accept, which rules out only those with words of the prompt on both sides.
 */
export function flagsOf(args: string[], grammar: Grammar, isSplit = !HAS_PROC): Flag[] {
  const words = afterProgram(args, grammar.program);
  let flags: Flag[] = [];
  let beforePrompt: Flag[] | undefined;
  let operands = 0;
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (word === '--' && !beforePrompt) break;
    const [, long, longValue, short, shortValue] = word.match(FLAG) ?? [];
    const name = long ?? short;
    if (name) {
      const attached = longValue ?? shortValue;
      const rest = words.splice(0, valueLength(name, attached !== undefined, words, grammar, isSplit));
      const value = [attached ?? [], rest].flat().join(' ');
      flags.push({ name, value, mayBePrompt: beforePrompt !== undefined });
    } else if (!beforePrompt && Object.hasOwn(grammar.commands, word)) operands = grammar.commands[word] ?? 0;
    else if (isSplit && operands-- <= 0) {
      beforePrompt ??= flags;
      flags = [...beforePrompt];
    }
  }
  return flags;
}

/** The first argument that is sure to be neither a flag nor a flag's value. */
export function firstOperand(args: string[], grammar: Grammar, isSplit = !HAS_PROC): string | undefined {
  const words = afterProgram(args, grammar.program);
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (word === '--') return undefined;
    const [, long, longValue, short, shortValue] = word.match(FLAG) ?? [];
    const name = long ?? short;
    if (!name) return word;
    words.splice(0, valueLength(name, (longValue ?? shortValue) !== undefined, words, grammar, isSplit));
  }
  return undefined;
}

function valueLength(name: string, isAttached: boolean, rest: string[], grammar: Grammar, isSplit: boolean) {
  if (grammar.switches.test(name)) return 0;
  const least = !isAttached && grammar.greedyFlags?.test(name) ? 1 : 0;
  const nextFlag = rest.findIndex((word, index) => index >= least && FLAG.test(word));
  const most = nextFlag < 0 ? rest.length : nextFlag;
  if (grammar.listFlags?.test(name) || (isSplit && !grammar.wordFlags.test(name))) return most;
  return isAttached ? 0 : Math.min(1, most);
}

/** The first operand and what follows it, if only `leadingFlags` come before it. Each of those takes a value. */
export function commandOf(args: string[], program: string, leadingFlags: RegExp): string[] {
  const words = afterProgram(args, program);
  while (words[0]?.startsWith('-')) {
    const [, long, longValue, short, shortValue] = words[0].match(FLAG) ?? [];
    if (!leadingFlags.test(long ?? short ?? '')) return [];
    words.splice(0, (longValue ?? shortValue) === undefined ? 2 : 1);
  }
  return words;
}

/** Whether a flag is unknown, and has a name that suggests an account or an endpoint. */
export function soundsLikeRoute({ name, mayBePrompt }: Flag, { switches, wordFlags }: Grammar): boolean {
  if (mayBePrompt || switches.test(name) || wordFlags.test(name)) return false;
  return /-(?:provider|profile|o?auth|login|account|endpoint|gateway|base-url|api-key|token)(?:-|$)/.test(
    name,
  );
}

// The program can be an interpreter's script, or have a path that came apart.
function afterProgram(args: string[], program: string): string[] {
  const named = args.findIndex(
    (arg, at) => (at === 0 || arg.includes('/')) && basename(arg).replace(/\.\w+$/, '') === program,
  );
  const isScript = INTERPRETER.test(basename(args[0] ?? ''));
  // A package's script can have any name.
  const index = named < 0 && isScript ? args.findIndex((arg) => /\.[cm]?js$/.test(arg)) : named;
  const isProgram = index > 0 && (isScript || !args.slice(0, index).some((arg) => arg.startsWith('-')));
  // /proc ends the list with an empty string.
  return args.slice(isProgram ? index + 1 : 1, args.at(-1) === '' ? -1 : undefined);
}
