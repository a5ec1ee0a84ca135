import type { Settings } from '../settings/table.ts';
import { compilePatterns, type ScreenRules } from '../signals/rules.ts';
import { findAgent } from './agents.ts';
import { WELL_KNOWN_COMMANDS } from './well-known.ts';

/** The programs that are read from their screens, beside the agents that have an adapter. */
export function screenCommands(settings: Settings): string[] {
  return [
    ...WELL_KNOWN_COMMANDS,
    ...settings['screen.commands'],
    ...Object.keys(settings['screen.patterns']),
  ];
}

/** A pattern of the user's takes the place of the adapter's. */
export function screenRulesOf(program: string, settings: Settings): ScreenRules {
  const patterns = settings['screen.patterns'];
  return {
    ...findAgent(program)?.screen,
    ...compilePatterns((Object.hasOwn(patterns, program) && patterns[program]) || {}),
  };
}
