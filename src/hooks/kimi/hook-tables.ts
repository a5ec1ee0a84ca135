// Hooks as [[hooks]] tables at the end of a TOML file. No library edits TOML and keeps the rest as it was.
import { isDeepStrictEqual } from 'node:util';
import { parse, stringify, TomlError } from 'smol-toml';
import { asList } from '../../text/json.ts';
import { asShellWord, hasEntry } from '../wiring/entry.ts';
import { commandsFor, type HookSet } from '../wiring/hook-commands.ts';
import type { TextFile } from '../wiring/wiring.ts';

// A header and the keys right below it. A comment after them may be about what comes next.
const TABLE = /(?:^\r?\n)?^[ \t]*\[\[hooks\]\].*(?:\r?\n[ \t]*\w+[ \t]*=.*)+(?:\r?\n|$)/gm;
const EMPTY_LIST = /^hooks[ \t]*=[ \t]*\[\s*\][ \t]*(?:\r?\n|$)/m;

export function hookTables(file: string, hooks: HookSet): TextFile {
  return {
    file,
    wire(text, app) {
      const wanted = hooks.events.flatMap((hook) =>
        commandsFor('kimi', hooks, hook, asShellWord(app)).map(({ command, seconds }) => ({
          event: hook.event,
          ...(hook.matcher && { matcher: hook.matcher }),
          command,
          timeout: seconds,
        })),
      );
      if (isDeepStrictEqual(ourHooksIn(text), wanted)) return text;
      const newline = text.includes('\r\n') ? '\r\n' : '\n';
      const rest = withoutOurs(text).replace(EMPTY_LIST, '');
      const tables = `${/[^\n]$/.test(rest) ? '\n' : ''}\n${stringify({ hooks: wanted }).trim()}\n`;
      const wired = rest + tables.replaceAll('\n', newline);
      if (!parses(wired)) throw new Error('its hooks are an inline list. Write each as a [[hooks]] table');
      return wired;
    },
    unwire: withoutOurs,
  };
}

function withoutOurs(text: string): string {
  return text.replace(TABLE, (table) => (hasEntry(table) ? '' : table));
}

function ourHooksIn(text: string): unknown[] {
  try {
    const all = asList(parse(text.replace(/^\ufeff/, '')).hooks);
    return all.filter(({ command }) => hasEntry(command)).map((hook) => ({ ...hook }));
  } catch (error) {
    // The rest of the message quotes the file, which holds keys.
    throw error instanceof TomlError
      ? new Error(`line ${error.line}: ${error.message.split('\n')[0]}`)
      : error;
  }
}

function parses(text: string): boolean {
  try {
    return ourHooksIn(text).length > 0;
  } catch {
    return false;
  }
}
