// What all of paneline's entries in other programs' config have in common.
import { homedir } from 'node:os';
import { join } from 'node:path';
import { appLink } from '../../system/paths.ts';
import { shellQuote } from '../../text/quote.ts';

// A path that needs quotes has them after `app`. The user's own commands may name other files of the package.
const ENTRY = /paneline\/app['\\]*\/(?:sh\/(?:forward|broadcast|launch refresh)|dist\/[\w-]+-plugin\.js)/;

/** Entries are recognised by the file that they run rather than by a comment, which other tools strip. */
export function hasEntry(text: unknown): boolean {
  // Some programs escape every slash when they save JSON.
  return typeof text === 'string' && ENTRY.test(text.replaceAll('\\/', '/'));
}

/** Ends a command that has nothing to do. An agent reports a hook that closes its input early as failed. */
export const DRAIN = 'exec cat >/dev/null';

/** Setup's link to the package. */
export interface AppLocation {
  path: string;
  /** The same from the home folder on, if it is there. Entries that use this stay right on another machine. */
  withinHome?: string;
}

export function appLocation(): AppLocation {
  const [path, home] = [appLink(), join(homedir(), '/')];
  return { path, withinHome: path.startsWith(home) ? path.slice(home.length - 1) : undefined };
}

export function asShellWord({ path, withinHome }: AppLocation): string {
  return withinHome ? `"$HOME"${shellQuote(withinHome)}` : shellQuote(path);
}
