import { AGENTS } from '../hooks/agents.ts';
import type { Values } from './command.ts';

/** The fixed words that a flag or an argument takes. */
export function wordsOf({ words = [], takes }: Values): string[] {
  return [...(takes === 'agents' ? AGENTS.map(({ name }) => name) : []), ...words];
}

export function splitList(list: string): string[] {
  return list.split(/[\s,]+/).filter(Boolean);
}
