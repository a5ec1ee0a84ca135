// Hooks in the shape that Claude Code set and others took over: by event, a list of groups of handlers.
import { isDeepStrictEqual } from 'node:util';
import { asFields, asList, type Fields } from '../../text/json.ts';
import type { JsonText } from '../../text/json-text.ts';
import { asShellWord, hasEntry } from './entry.ts';
import { commandsFor, type HookSet } from './hook-commands.ts';
import { type JsonEntry, removeIfLeftEmpty } from './wiring.ts';

interface GroupOptions {
  timeoutUnit?: 'ms';
  /** Shell code that can end each command early. */
  guard?: string;
}

export function hookGroups(agent: string, hooks: HookSet, options?: GroupOptions): JsonEntry {
  return {
    add: (json, app) => addGroups(json, groupsByEvent(agent, hooks, asShellWord(app), options)),
    remove(json, original) {
      for (const event of eventsIn(json))
        if (removeHandlers(json, event)) removeIfLeftEmpty(json, original, ['hooks', event]);
      removeIfLeftEmpty(json, original, ['hooks']);
    },
  };
}

/** `app` is the package as a shell word. */
export function groupsByEvent(
  agent: string,
  hooks: HookSet,
  app: string,
  { timeoutUnit, guard = '' }: GroupOptions = {},
): Record<string, Fields[]> {
  const entries = hooks.events.map((hook) => {
    const handlers = commandsFor(agent, hooks, hook, app).map(({ command, seconds, async }) => ({
      type: 'command',
      command: guard + command,
      timeout: timeoutUnit === 'ms' ? seconds * 1000 : seconds,
      ...(async && { async }),
    }));
    return [hook.event, [{ ...(hook.matcher && { matcher: hook.matcher }), hooks: handlers }]];
  });
  return Object.fromEntries(entries);
}

const eventsIn = (json: JsonText) => Object.keys(asFields(json.get(['hooks'])));
// jsonc-parser builds objects without a prototype.
const plain = (value: unknown) => JSON.parse(JSON.stringify(value));

// Entries that are right stay where they are, since Codex's trust goes by position.
function addGroups(json: JsonText, wanted: Record<string, Fields[]>): void {
  for (const event of new Set([...Object.keys(wanted), ...eventsIn(json)])) {
    const present = asList(json.get(['hooks', event])).flatMap((group) => {
      const hooks = asList(group.hooks).filter(({ command }) => hasEntry(command));
      return hooks.length > 0 ? [{ ...group, hooks }] : [];
    });
    if (isDeepStrictEqual(plain(present), wanted[event] ?? [])) continue;
    removeHandlers(json, event);
    for (const group of wanted[event] ?? []) json.push(['hooks', event], group);
  }
}

/** The user may have added handlers of their own to one of our groups. Returns whether any was ours. */
function removeHandlers(json: JsonText, event: string): boolean {
  const before = `${json}`;
  for (const index of json.indexesFromEnd(['hooks', event])) {
    const path = ['hooks', event, index, 'hooks'];
    const ours = json
      .indexesFromEnd(path)
      .filter((handler) => hasEntry(json.get([...path, handler, 'command'])));
    for (const handler of ours) json.remove([...path, handler]);
    if (ours.length > 0 && json.isEmpty(path)) json.remove(path.slice(0, -1));
  }
  return `${json}` !== before;
}
