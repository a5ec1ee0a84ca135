export interface Span {
  start: number;
  end: number;
}

export type Groups = Partial<Record<string, string>>;

type Judge = (secret: string, groups: Groups) => boolean;

/** Finds one kind of secret in a text. */
export type Rule = (text: string) => Span[];

/** The group named `secret`, or else the whole match, is a secret if `accepts` agrees. */
export function rule(source: string, accepts: Judge = () => true, flags = ''): Rule {
  // Most commands load this file and mask nothing.
  let pattern: RegExp | undefined;
  return (text) => {
    pattern ??= new RegExp(source, `dg${flags}`);
    return spansOf(pattern, accepts, text);
  };
}

export function anyCaseRule(source: string, accepts?: Judge): Rule {
  return rule(source, accepts, 'i');
}

/** Compiling a large pattern takes milliseconds, so `rules` wait for a text that holds their cue. */
export function onCue(cue: string, rules: Rule[]): Rule {
  let pattern: RegExp | undefined;
  return (text) => {
    pattern ??= new RegExp(cue, 'i');
    return pattern.test(text) ? rules.flatMap((each) => each(text)) : [];
  };
}

/** A pattern for any of the alternatives, which are separated by white space. */
export function oneOf(alternatives: string): string {
  return `(?:${alternatives.trim().split(/\s+/).join('|')})`;
}

// A refused value can hold the next label. Only its end is searched again, which keeps the time linear.
const SEARCHED_AGAIN = 100;

function spansOf(pattern: RegExp, accepts: Judge, text: string): Span[] {
  const spans: Span[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [start, end] = match.indices?.groups?.secret ?? [match.index, pattern.lastIndex];
    if (accepts(text.slice(start, end), match.groups ?? {})) spans.push({ start, end });
    else if (start > match.index) pattern.lastIndex = Math.max(start, end - SEARCHED_AGAIN);
  }
  return spans;
}
