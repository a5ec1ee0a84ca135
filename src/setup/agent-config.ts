import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Adapter } from '../hooks/adapter.ts';
import { type AppLocation, appLocation, hasEntry } from '../hooks/wiring/entry.ts';
import type { JsonFile, Wiring } from '../hooks/wiring/wiring.ts';
import { readText } from '../system/read.ts';
import { JsonText } from '../text/json-text.ts';
import { isOnPath } from './on-path.ts';
import type { Target } from './target.ts';

type Edits = Pick<Target, 'wire' | 'unwire'>;

export function isInstalled(agent: Adapter): boolean {
  const commands = [agent.name, ...(agent.process?.aliases ?? [])];
  return commands.some(isOnPath) || existsSync(agent.configDir());
}

/** The files that wire an agent. */
export function agentTargets(agent: Adapter, app = appLocation(), configDir = agent.configDir()): Target[] {
  return agent.wiring
    .filter((wiring) => !isCopy(wiring) || hasEntry(readText(join(configDir, wiring.file))))
    .map((wiring) => targetOf(agent, wiring, join(configDir, wiring.file), app));
}

/** The files to which the agent has copied the entries of that one. */
export function copiesOf(agent: Adapter, path: string): Target[] {
  const wiring = agent.wiring.find(({ file }) => path.endsWith(`/${file}`));
  const configDir = path.slice(0, -(wiring?.file.length ?? 0));
  return agent.wiring
    .filter(isCopy)
    .map((copy) => targetOf(agent, copy, join(configDir, copy.file), appLocation()))
    .filter((copy) => hasEntry(readText(copy.path)));
}

function isCopy(wiring: Wiring): boolean {
  return 'isCopy' in wiring && wiring.isCopy === true;
}

/** One of them by the path that setup recorded, which may be in another config folder than today's. */
export function recordedTarget(agent: Adapter, path: string): Target | undefined {
  const wiring = agent.wiring.find(({ file }) => path.endsWith(`/${file}`));
  return wiring && targetOf(agent, wiring, path, appLocation());
}

function targetOf({ name }: Adapter, wiring: Wiring, path: string, app: AppLocation): Target {
  const edits =
    'entries' in wiring
      ? jsonEdits(wiring, app, dirname(path))
      : { wire: (text: string) => wiring.wire(text, app), unwire: wiring.unwire };
  return { name, path, encoding: 'utf8', ...edits };
}

function jsonEdits({ allows, entries }: JsonFile, app: AppLocation, folder: string): Edits {
  return {
    wire(text) {
      const json = new JsonText(text, allows);
      for (const entry of entries) entry.add(json, app, folder);
      return `${json}`;
    },
    unwire(text, original) {
      if (!hasEntry(text)) return text;
      const [json, before] = [new JsonText(text, allows), new JsonText(original, allows)];
      for (const entry of entries) entry.remove(json, before);
      return `${json}`;
    },
  };
}
