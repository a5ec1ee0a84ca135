import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Adapter } from '../hooks/adapter.ts';
import {
  appPath,
  appWord,
  hasEntry,
  hookTable,
  parseStatusLine,
  statusLineCommand,
} from '../hooks/wiring/entry.ts';
import { statFile } from '../system/read.ts';
import { asFields, asList, asText, type Fields } from '../text/json.ts';
import { JsonText } from '../text/json-text.ts';
import type { Target } from './target.ts';

export function isInstalled(agent: Adapter): boolean {
  const onPath = (process.env.PATH ?? '').split(':').some((dir) => statFile(join(dir, agent.name)));
  return onPath || existsSync(agent.configDir());
}

/** `portable` entries name the home folder by its variable. */
export function agentTarget(
  agent: Adapter,
  { path = join(agent.configDir(), agent.wiring.file), portable = true } = {},
): Target {
  const open = (text: string) => new JsonText(text, agent.wiring.allows);
  return {
    name: agent.name,
    path,
    encoding: 'utf8',
    wire(text) {
      const json = open(text);
      addHooks(json, hookTable(agent, appWord(portable)));
      if (agent.wiring.statusLine) addStatusLine(json, appWord(portable));
      if (agent.wiring.plugin) addPlugin(json, `${appPath(portable)}/${agent.wiring.plugin}`);
      return `${json}`;
    },
    unwire(text, original) {
      if (!hasEntry(text)) return text;
      const [json, before] = [open(text), open(original)];
      const emptied = [
        ...eventsIn(json)
          .filter((event) => removeHandlers(json, event))
          .map((event) => ['hooks', event]),
        ['hooks'],
        ['plugin'],
      ];
      removeStatusLine(json, before.get(['statusLine']));
      removePlugin(json);
      for (const path of emptied)
        if (isEmpty(json.get(path)) && before.get(path) === undefined) json.remove(path);
      return `${json}`;
    },
  };
}

const isOurs = (value: unknown) => hasEntry(asText(value) ?? '');
const isEmpty = (value: unknown) =>
  typeof value === 'object' && value !== null && Object.keys(value).length === 0;
const eventsIn = (json: JsonText) => Object.keys(asFields(json.get(['hooks'])));
// jsonc-parser builds objects without a prototype.
const plain = (value: unknown) => JSON.parse(JSON.stringify(value));

// Entries that are right stay where they are, since Codex's trust goes by position.
function addHooks(json: JsonText, table: Record<string, Fields[]>): void {
  for (const event of new Set([...Object.keys(table), ...eventsIn(json)])) {
    const present = asList(json.get(['hooks', event])).flatMap((group) => {
      const hooks = asList(group.hooks).filter(({ command }) => isOurs(command));
      return hooks.length > 0 ? [{ ...group, hooks }] : [];
    });
    if (isDeepStrictEqual(plain(present), table[event] ?? [])) continue;
    removeHandlers(json, event);
    for (const group of table[event] ?? []) json.push(['hooks', event], group);
  }
}

/** The user may have added handlers of their own to one of our groups. Returns whether any was ours. */
function removeHandlers(json: JsonText, event: string): boolean {
  const before = `${json}`;
  for (const index of indexesFromEnd(json.get(['hooks', event]))) {
    const path = ['hooks', event, index, 'hooks'];
    const ours = indexesFromEnd(json.get(path)).filter((handler) =>
      isOurs(json.get([...path, handler, 'command'])),
    );
    for (const handler of ours) json.remove([...path, handler]);
    if (ours.length > 0 && isEmpty(json.get(path))) json.remove(path.slice(0, -1));
  }
  return `${json}` !== before;
}

function indexesFromEnd(list: unknown): number[] {
  return Array.isArray(list) ? [...list.keys()].reverse() : [];
}

function addStatusLine(json: JsonText, app: string): void {
  const current = json.get(['statusLine']);
  const command = asText(asFields(current).command);
  if (!command) {
    json.set(['statusLine'], {
      ...asFields(current),
      type: 'command',
      command: statusLineCommand(app, undefined),
    });
    return;
  }
  const ours = parseStatusLine(command);
  // Someone has wrapped ours in a command of their own.
  if (!ours && isOurs(command)) return;
  const wanted = statusLineCommand(app, ours ? ours.theirs : command);
  if (command !== wanted) json.set(['statusLine', 'command'], wanted);
}

function removeStatusLine(json: JsonText, original: unknown): void {
  const ours = parseStatusLine(asText(json.get(['statusLine', 'command'])) ?? '');
  if (!ours) return;
  if (ours.theirs !== undefined) json.set(['statusLine', 'command'], ours.theirs);
  else if (original !== undefined && !asFields(original).command) json.set(['statusLine'], original);
  else json.remove(['statusLine']);
}

function addPlugin(json: JsonText, plugin: string): void {
  if (indexesFromEnd(json.get(['plugin'])).some((index) => json.get(['plugin', index]) === plugin)) return;
  removePlugin(json);
  json.push(['plugin'], plugin);
}

function removePlugin(json: JsonText): void {
  for (const index of indexesFromEnd(json.get(['plugin'])))
    if (isOurs(json.get(['plugin', index]))) json.remove(['plugin', index]);
}
