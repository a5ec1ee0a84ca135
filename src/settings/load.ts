import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { parse, TomlError } from 'smol-toml';
import type { Facts } from '../state/facts.ts';
import { expandHome, settingsFile } from '../system/paths.ts';
import { messageOf } from '../text/display.ts';
import { type Fields, isFields } from '../text/json.ts';
import { DEFAULT_SETTINGS, SETTINGS, type Settings } from './table.ts';

/**
 * Reads config.toml. With any problem, summaries and GitHub are off, since the faulty line may be the one
 * that turns them off. The other valid settings still apply.
 */
export function loadSettings(): { settings: Settings; problem?: string } {
  const values: Fields = {};
  const problems: string[] = [];
  try {
    for (const [name, value] of flatten(readSettingsFile())) {
      const problem = check(name, value);
      if (problem) problems.push(problem);
      else values[name] = value;
    }
  } catch (error) {
    problems.push(
      error instanceof TomlError ? `line ${error.line}: ${error.message.split('\n')[0]}` : messageOf(error),
    );
  }
  const settings = { ...DEFAULT_SETTINGS, ...values };
  if (problems.length === 0) return { settings };
  return {
    settings: { ...settings, 'summary.enabled': false, 'github.enabled': false },
    problem: `${settingsFile()}: ${problems.join('; ')}`,
  };
}

/** For commands that a person runs, who can be told what is wrong. */
export function requireSettings(): Settings {
  const { settings, problem } = loadSettings();
  if (problem) throw new Error(problem);
  return settings;
}

export function summariesAreOn(settings: Settings, { folders = [] }: Facts): boolean {
  if (!settings['summary.enabled']) return false;
  const excluded = settings['summary.exclude'].map((folder) => physical(folder).replace(/\/?$/, '/'));
  return !excluded.some((folder) => folders.some((visited) => `${physical(visited)}/`.startsWith(folder)));
}

function physical(folder: string): string {
  const path = resolve(expandHome(folder));
  return existsSync(path) ? realpathSync(path) : path;
}

function readSettingsFile(): Fields {
  if (!existsSync(settingsFile())) return {};
  return parse(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(settingsFile())));
}

function flatten(sections: Fields): [string, unknown][] {
  return Object.entries(sections).flatMap(([section, values]): [string, unknown][] =>
    isFields(values)
      ? Object.entries(values).map(([key, value]) => [`${section}.${key}`, value])
      : [[section, values]],
  );
}

function check(name: string, value: unknown): string | undefined {
  if (!Object.hasOwn(SETTINGS, name)) {
    const similar = Object.keys(SETTINGS).find((known) => known.endsWith(`.${name.split('.').at(-1)}`));
    return `there is no setting ${name}${similar ? ` (did you mean ${similar}?)` : ''}`;
  }
  const { schema, expects } = SETTINGS[name as keyof Settings];
  return schema().safeParse(value).success
    ? undefined
    : `${name} must be ${expects}, not ${JSON.stringify(value)}`;
}
