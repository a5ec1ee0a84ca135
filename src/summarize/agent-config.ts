// Reads an agent's config files. One that cannot be read may be the one that chooses the account.
import { lstatSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { abbreviateHome } from '../system/paths.ts';
import { type Fields, isFields } from '../text/json.ts';
import { Doubt } from './doubt.ts';

export interface Config {
  /** Where it is from, as the user is told. */
  source: string;
  fields: Fields;
}

type Parser = (text: string) => unknown;

/** Those of the files that exist. */
export function readConfigs(paths: string[], parse: Parser): Config[] {
  return [...new Set(paths)].flatMap((path) => {
    const text = readConfigText(path);
    return text === undefined ? [] : [parseConfig(abbreviateHome(path), text, parse)];
  });
}

export function parseConfig(source: string, text: string, parse: Parser): Config {
  try {
    const fields = text.trim() ? parse(text) : {};
    if (isFields(fields)) return { source, fields };
  } catch {
    // A parser's message quotes the text, which can hold a key.
  }
  throw unreadable(source, 'its syntax is wrong');
}

export function readConfigText(path: string): string | undefined {
  return ifPresent(path, () => {
    // Reading a pipe could block for ever.
    if (!statSync(path).isFile()) throw new Error('it is not a regular file');
    return new TextDecoder().decode(readFileSync(path));
  });
}

export function filesIn(folder: string, pattern: RegExp): string[] {
  const names = ifPresent(folder, () => readdirSync(folder)) ?? [];
  return names.filter((name) => pattern.test(name)).map((name) => join(folder, name));
}

/** The scripts in a folder of plugins, and those at the top of each plugin that has a folder of its own. */
export function scriptsIn(folder: string): string[] {
  const script = /\.[cm]?[jt]s$/;
  return filesIn(folder, /^[^.]/).flatMap((path) => (script.test(path) ? path : filesIn(path, script)));
}

export function unreadable(source: string, cause: string): Doubt {
  return new Doubt(
    `${source} cannot be read (${cause}), and may choose its account or endpoint`,
    'repair it or remove it',
  );
}

// A link that leads nowhere is present.
function ifPresent<Result>(path: string, read: () => Result): Result | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) && read();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOTDIR') return undefined;
    throw unreadable(abbreviateHome(path), code ?? message);
  }
}
