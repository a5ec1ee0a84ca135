import { parse, TomlError } from 'smol-toml';
import { didYouMean } from '../text/closest.ts';
import { messageOf } from '../text/display.ts';
import { type Fields, isFields } from '../text/json.ts';
import { readSettingsFile, settingsFiles } from './files.ts';
import { guessLine, guessName, guessValue } from './guess.ts';
import { DEFAULT_SETTINGS, SETTINGS, type Settings } from './table.ts';

/**
 * Reads config.toml. With any problem, summaries and GitHub are off, since the faulty line may be the one
 * that turns them off. The other valid settings still apply.
 */
export function loadSettings(): { settings: Settings; problem?: string } {
  const files = settingsFiles().map(readValues);
  const settings = combine(files.map(({ values }) => values));
  const problem = files.flatMap((file) => file.problem ?? []).join('; ');
  if (!problem) return { settings };
  return { settings: { ...settings, 'summary.enabled': false, 'github.enabled': false }, problem };
}

/** For commands that a person runs, who can be told what is wrong. */
export function requireSettings(): Settings {
  const { settings, problem } = loadSettings();
  if (problem) throw new Error(problem);
  return settings;
}

/** The file that decides a setting, if any names it. */
export function fileThatSets(name: keyof Settings): string | undefined {
  return settingsFiles().find((path) => name in readValues(path).values);
}

function readValues(path: string): { values: Partial<Settings>; problem?: string } {
  const values: Fields = {};
  const problems: string[] = [];
  try {
    for (const [name, value] of flatten(parseToml(readSettingsFile(path) ?? ''))) {
      const problem = check(name, value);
      if (problem) problems.push(problem);
      else values[name] = value;
    }
  } catch (error) {
    problems.push(messageOf(error));
  }
  return { values, problem: problems.length > 0 ? `${path}: ${problems.join('; ')}` : undefined };
}

function parseToml(text: string): Fields {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const guess = guessLine(text.split('\n')[error.line - 1]);
    throw new Error(`line ${error.line}: ${error.message.split('\n')[0]}${didYouMean(guess)}`);
  }
}

/** The first file to name a setting decides it, but what any file turns off stays off. */
function combine(files: Partial<Settings>[]): Settings {
  const settings: Settings = Object.assign({}, DEFAULT_SETTINGS, ...files.toReversed());
  for (const file of files) {
    if (file['summary.enabled'] === false) settings['summary.enabled'] = false;
    if (file['github.enabled'] === false) settings['github.enabled'] = false;
    if (file['summary.backend'] === 'none') settings['summary.backend'] = 'none';
    if (file['summary.daily_calls'] === 0) settings['summary.daily_calls'] = 0;
  }
  return { ...settings, 'summary.exclude': files.flatMap((file) => file['summary.exclude'] ?? []) };
}

function flatten(sections: Fields): [string, unknown][] {
  return Object.entries(sections).flatMap(([section, values]): [string, unknown][] =>
    isFields(values)
      ? Object.entries(values).map(([key, value]) => [`${section}.${key}`, value])
      : [[section, values]],
  );
}

function check(name: string, value: unknown): string | undefined {
  if (!Object.hasOwn(SETTINGS, name)) return `there is no setting ${name}${didYouMean(guessName(name))}`;
  const { schema, expects } = SETTINGS[name as keyof Settings];
  return schema().safeParse(value).success
    ? undefined
    : `${name} must be ${expects}, not ${JSON.stringify(value)}${didYouMean(guessValue(schema(), value))}`;
}
