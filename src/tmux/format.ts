// Builders for tmux's format language. Each returns a format, and takes formats or numbers.

export type Format = string;
type Operand = Format | number;

export const variable = (name: string): Format => `#{${name}}`;
export const expand = (option: string): Format => `#{E:${option}}`;

// Where tmux takes a variable's bare name, that saves it a step.
const bare = (format: Format): string => /^#\{(@?[\w-]+)\}$/.exec(format)?.[1] ?? format;

/** The condition must be an expression or a variable's name. tmux takes a plain number for a name, and so for false. */
export const when = (condition: Format, then: Operand, otherwise: Operand = ''): Format =>
  `#{?${bare(condition)},${then},${otherwise}}`;
export const same = (a: Operand, b: Operand): Format => `#{==:${a},${b}}`;
export const differs = (a: Operand, b: Operand): Format => `#{!=:${a},${b}}`;
export const both = (a: Format, b: Format): Format => `#{&&:${a},${b}}`;
export const either = (a: Format, b: Format): Format => `#{||:${a},${b}}`;
export const matches = (pattern: string, text: Format): Format => `#{m/r:${pattern},${text}}`;
/** A condition of its own would take the text "0" for false. */
export const isSet = (text: Format): Format => differs(text, '');

export const less = (a: Operand, b: Operand): Format => `#{e|<:${a},${b}}`;
export const divide = (a: Operand, b: Operand): Format => `#{e|/:${a},${b}}`;
export const plus = (a: Operand, b: Operand): Format => `#{e|+:${a},${b}}`;
export const times = (a: Operand, b: Operand): Format => `#{e|*:${a},${b}}`;
export const least = (a: Operand, b: Operand): Format => when(less(a, b), a, b);
export const most = (a: Operand, b: Operand): Format => when(less(a, b), b, a);
export const minus = (first: Operand, ...rest: Operand[]): Format =>
  rest.reduce<Format>((difference, operand) => `#{e|-:${difference},${operand}}`, `${first}`);

export const width = (text: Format): Format => `#{w:${bare(text)}}`;
export const replace = (pattern: string, replacement: Operand, text: Format): Format =>
  `#{s/${pattern}/${replacement}/:${text}}`;

// tmux reads a limit of zero as no limit, so callers must rule that out.
export const first = (columns: Operand, text: Format): Format => `#{=/${columns}:${bare(text)}}`;
export const last = (columns: Operand, text: Format): Format => `#{=/-${columns}:${bare(text)}}`;

/** A name that is to be replaced with a value. */
export const hole = (name: string): Format => `__${name}__`;

/** Expands the format in an option, with a value for each mark. A value becomes format, so it must never be outside text. */
export function fill(option: string, values: Record<string, Operand>): Format {
  const replacements = Object.entries(values).map(([mark, value]) => `s/${mark}/${value}/`);
  return expand(replacements.length > 0 ? `#{${replacements.join(';')}:${option}}` : option);
}
