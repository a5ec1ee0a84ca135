// What a faulty line of config.toml was probably meant to say.
import type * as z from 'zod/mini';
import { closest } from '../text/closest.ts';
import { parseJson } from '../text/json.ts';
import { SETTINGS } from './table.ts';

const sectionOf = (name: string) => name.split('.')[0] ?? '';
const keyOf = (name: string) => name.split('.').at(-1) ?? '';

/** The section or the key may be mistyped, or the key may stand in the wrong section. */
export function guessName(typed: string): string | undefined {
  const names = Object.keys(SETTINGS);
  const section = closest(sectionOf(typed), names.map(sectionOf));
  const among = (candidates: string[]) => {
    const key = closest(keyOf(typed), candidates.map(keyOf));
    return candidates.find((name) => keyOf(name) === key);
  };
  return among(names.filter((name) => sectionOf(name) === section)) ?? among(names);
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
