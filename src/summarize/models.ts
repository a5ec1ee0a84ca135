import type { Subject } from './backend.ts';

/** Anthropic models, cheapest first. One that the user has chosen is the only one. */
export function modelsToTry(small: string, { settings, model }: Subject): string[] {
  if (settings['summary.model']) return [settings['summary.model']];
  const { ANTHROPIC_SMALL_FAST_MODEL, ANTHROPIC_MODEL } = process.env;
  // A suffix such as [1m] chooses a context window, and is no part of the name.
  const names = [small, ANTHROPIC_SMALL_FAST_MODEL, model ?? ANTHROPIC_MODEL].map((name) =>
    name?.replace(/\[\w+\]$/, ''),
  );
  return [...new Set(names.flatMap((name) => name || []))];
}
