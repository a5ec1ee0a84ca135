// Builders for tmux's format language. Each returns a format, and takes formats or numbers.

export type Format = string;
type Operand = Format | number;

export const variable = (name: string): Format => `#{${name}}`;
export const expand = (option: string): Format => `#{E:${option}}`;

/** The condition must be an expression or a variable's name. tmux takes a plain number for a name, and so for false. */
export const when = (condition: Format, then: Operand, otherwise: Operand = ''): Format =>
  `#{?${condition},${then},${otherwise}}`;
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

export const width = (text: Format): Format => `#{w:${text}}`;
export const replace = (pattern: string, replacement: Operand, text: Format): Format =>
  `#{s/${pattern}/${replacement}/:${text}}`;

// tmux reads a limit of zero as no limit, so callers must rule that out.
export const first = (columns: Operand, text: Format): Format => `#{=/${columns}:${text}}`;
export const last = (columns: Operand, text: Format): Format => `#{=/-${columns}:${text}}`;

/** A name that `fill` replaces with a value. */
export const hole = (name: string): Format => `__${name}__`;

/** Expands the format in an option, with its holes filled. A value becomes format, so it must never be outside text. */
export function fill(option: string, values: Record<string, Operand>): Format {
  const replacements = Object.entries(values).map(([name, value]) => `s/${hole(name)}/${value}/`);
  return `#{E:#{${replacements.join(';')}:${option}}}`;
}
