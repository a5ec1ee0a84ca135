// What a faulty line of config.toml was probably meant to say.
import type * as z from 'zod/mini';
import { closest } from '../text/closest.ts';
import { parseJson } from '../text/json.ts';
import { SETTINGS } from './table.ts';

// Enough to lead from "summaries" to summary.
const STEM_LENGTH = 5;

const sectionOf = (name: string) => name.split('.')[0] ?? '';
const keyOf = (name: string) => name.split('.').at(-1) ?? '';

/** The section or the key may be mistyped, or the key may stand in the wrong section. */
export function guessName(typed: string): string | undefined {
  const names = Object.keys(SETTINGS);
  const sections = names.map(sectionOf);
  const section = closest(sectionOf(typed), sections) ?? closest(typed.slice(0, STEM_LENGTH), sections);
  const among = (candidates: string[]) => {
    const key = closest(keyOf(typed), candidates.map(keyOf));
    const [name, another] = candidates.filter((each) => keyOf(each) === key);
    // Someone who writes alerts.enabled does not mean summary.enabled.
    return another ? undefined : name;
  };
  return among(names.filter((name) => sectionOf(name) === section)) ?? among(names);
}

/** For a line that TOML refuses because its value is a bare word. */
export function guessLine(line = ''): string | undefined {
  const [, key, word] = line.match(/^\s*([\w.]+)\s*=\s*([a-z][\w-]*)\s*(?:#.*)?$/is) ?? [];
  if (!word || word === 'true' || word === 'false') return undefined;
  return `${key} = ${/^(?:true|false)$/i.test(word) ? word.toLowerCase() : `"${word}"`}`;
}

/** A value that the schema accepts, as it is written in TOML. */
export function guessValue(schema: z.ZodMiniType, value: unknown): string | undefined {
  // Quotes around true or a number, and no brackets around a list of one, are slips too.
  const shapes = typeof value === 'string' ? [value, parseJson(value), [value]] : [value];
  const guess = shapes
    .map((shape) => respell(schema, shape))
    .find((shape) => shape !== undefined && schema.safeParse(shape).success);
  return JSON.stringify(guess);
}

function respell(schema: z.ZodMiniType, value: unknown): unknown {
  const issues = schema.safeParse(value).error?.issues ?? [];
  const choices = issues.flatMap((issue) => (issue.code === 'invalid_value' ? issue.values.map(String) : []));
  const mend = (word: unknown) => (typeof word === 'string' && closest(word, choices)) || word;
  return Array.isArray(value) ? value.map(mend) : mend(value);
}
