import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Adapter } from '../hooks/adapter.ts';
import { type AppLocation, appLocation, hasEntry } from '../hooks/wiring/entry.ts';
import type { DroppedFile, JsonFile, Wiring } from '../hooks/wiring/wiring.ts';
import { statFile } from '../system/read.ts';
import { JsonText } from '../text/json-text.ts';
import type { Target } from './target.ts';

type Edits = Pick<Target, 'wire' | 'unwire'>;

export function isInstalled(agent: Adapter): boolean {
  const onPath = (process.env.PATH ?? '').split(':').some((dir) => statFile(join(dir, agent.name)));
  return onPath || existsSync(agent.configDir());
}

/** The files that wire an agent. */
export function agentTargets(agent: Adapter, app = appLocation(), configDir = agent.configDir()): Target[] {
  return agent.wiring.map((wiring) => targetOf(agent, wiring, join(configDir, wiring.file), app));
}

/** One of them by the path that setup recorded, which may be in another config folder than today's. */
export function recordedTarget(agent: Adapter, path: string): Target | undefined {
  const wiring = agent.wiring.find(({ file }) => path.endsWith(`/${file}`));
  return wiring && targetOf(agent, wiring, path, appLocation());
}

function targetOf({ name }: Adapter, wiring: Wiring, path: string, app: AppLocation): Target {
  const edits = 'entries' in wiring ? jsonEdits(wiring, app) : wholeFileEdits(wiring, app);
  return { name, path, encoding: 'utf8', ...edits };
}

function jsonEdits({ allows, entries }: JsonFile, app: AppLocation): Edits {
  return {
    wire(text) {
      const json = new JsonText(text, allows);
      for (const entry of entries) entry.add(json, app);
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

function wholeFileEdits({ content }: DroppedFile, app: AppLocation): Edits {
  return {
    wire(text) {
      if (text !== '' && !hasEntry(text)) throw new Error("a file that is not paneline's has this name");
      return content(app);
    },
    unwire: (text) => (hasEntry(text) ? null : text),
  };
}
