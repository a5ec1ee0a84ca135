// An agent has one statusLine, so the user's own command runs after ours, with the same input.
import { asFields, asText } from '../../text/json.ts';
import { singleQuote } from '../../text/quote.ts';
import { asShellWord, DRAIN, hasEntry } from './entry.ts';
import type { JsonEntry } from './wiring.ts';

export interface StatusLineEntry {
  /** The word under which the forwarder hands its payloads on. It must not be an agent's name. */
  channel: string;
  /** The variable in which the command gets the agent's pid. */
  pidVariable: string;
}

const COMMAND = ['statusLine', 'command'];

export function statusLineEntry(entry: StatusLineEntry): JsonEntry {
  return {
    add(json, app) {
      const command = asText(json.get(COMMAND));
      const ours = command === undefined ? {} : parseCommand(entry, command);
      // Someone has wrapped ours in a command of their own.
      if (!ours && hasEntry(command)) return;
      const wanted = commandFor(entry, asShellWord(app), ours ? ours.theirs : command);
      if (!command)
        json.set(['statusLine'], { ...asFields(json.get(['statusLine'])), type: 'command', command: wanted });
      else if (command !== wanted) json.set(COMMAND, wanted);
    },
    remove(json, original) {
      const ours = parseCommand(entry, asText(json.get(COMMAND)) ?? '');
      const before = original.get(['statusLine']);
      if (!ours) return;
      if (ours.theirs !== undefined) json.set(COMMAND, ours.theirs);
      else if (before !== undefined && !asFields(before).command) json.set(['statusLine'], before);
      else json.remove(['statusLine']);
    },
  };
}

function commandFor(
  { channel, pidVariable }: StatusLineEntry,
  app: string,
  theirs: string | undefined,
): string {
  const forward = `${app}/sh/forward`;
  const send = `[ ! -r ${forward} ] || exec /bin/sh ${forward} ${channel} "$${pidVariable}"`;
  if (theirs === undefined) return `${send}; ${DRAIN}`;
  return `set -- ${singleQuote(theirs)}; ${send} chain "$1"; exec /bin/sh -c "$1"`;
}

const FORWARDER = String.raw`(?:"\$HOME")?(?:'(?:[^']|'\\'')*'|[^\s']*)/sh/forward`;

/** Undefined for any command that `commandFor` did not make, even one that has been wrapped around ours. */
function parseCommand(
  { channel, pidVariable }: StatusLineEntry,
  command: string,
): { theirs?: string } | undefined {
  const send = String.raw`\[ ! -r ${FORWARDER} ] \|\| exec /bin/sh ${FORWARDER} ${channel} "[$]${pidVariable}"`;
  const chained = String.raw`set -- '((?:[^']|'\\'')*)'; ${send} chain "\$1"; exec /bin/sh -c "\$1"`;
  const match = command.match(new RegExp(`^(?:${send}; ${DRAIN}|${chained})$`));
  return match ? { theirs: match[1]?.replaceAll(`'\\''`, "'") } : undefined;
}
