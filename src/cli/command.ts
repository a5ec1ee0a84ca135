// What a row of the table of commands is made of.
import type { Input } from './input.ts';

/** What a flag or a command's first argument takes, for help, completion and "did you mean". */
export interface Values {
  words?: readonly string[];
  /** Agents are not listed here, since most commands never load them. */
  takes?: 'agents' | 'files';
  /** Several may be given, with commas between them. */
  isList?: boolean;
}

export interface Flag extends Values {
  type: 'string' | 'boolean';
  short?: string;
  about: string;
}

export interface CliCommand extends Values {
  /** What follows the name. Commands without `about` are paneline's own, and are left out of the help. */
  usage: string;
  about?: string;
  example?: string;
  flags?: Record<string, Flag>;
  args?: [least: number, most: number];
  /** Run by an agent or by tmux, where nobody would read a failure or should be troubled by it. It is logged. */
  silent?: boolean;
  /** Each command loads only what it needs. It is handed the table, which it could not import without a cycle. */
  load(): Promise<{ run(input: Input, commands: NamedCommand[]): void | Promise<void> }>;
}

export type NamedCommand = [name: string, command: CliCommand];

export const AGENT_CHOICE: Values = { takes: 'agents', words: ['all', 'none'], isList: true };
/** The route `command` is not here, since it needs a command as well. */
export const ALERT_CHOICE: Values = {
  words: ['auto', 'terminal', 'desktop', 'bell', 'picker', 'none'],
  isList: true,
};

export function flagsOf({ flags }: CliCommand): Record<string, Flag> {
  return { ...flags, help: { type: 'boolean', short: 'h', about: 'Show this help' } };
}
