// Sets alerts.via in the text of config.toml. No TOML library keeps comments, so the text itself is edited.
import { isDeepStrictEqual } from 'node:util';
import { parse } from 'smol-toml';
import { asFields, type Fields } from '../text/json.ts';

const VIA = /(\bvia["']?[ \t]*=[ \t]*)\[((?:#[^\n]*\n|[^\]#])*)\]/g;
const HEADER = /^[ \t]*\[[ \t]*["']?alerts["']?[ \t]*\][^\r\n]*/gm;
const INLINE_TABLE = /\balerts["']?[ \t]*=[ \t]*\{(?=(\s*\})?)/g;
const DOTTED_KEY = /^(?=[ \t]*["']?alerts["']?[ \t]*\.)/gm;

/** Adds routes to those that the text has. No routes at all turns alerts off. */
export function withRoutes(text: string, routes: string[]): string {
  const mark = text.startsWith('\ufeff') ? '\ufeff' : '';
  const body = text.slice(mark.length);
  const before = read(body);
  const alerts = asFields(before.alerts);
  const via = routes.length > 0 ? [...new Set([...[alerts.via ?? []].flat(), ...routes])] : [];
  const wanted = { ...before, alerts: { ...alerts, via } };
  // A pattern can also match in a comment or a string. Reading each result back tells the right edit from those.
  const edited = [body, ...edits(body, via)].find((each) => means(each, wanted));
  if (edited === undefined) throw new Error('setup cannot tell where alerts.via goes, so set it yourself');
  return mark + edited;
}

function edits(text: string, via: unknown[]): string[] {
  const items = via.map((route) => JSON.stringify(route)).join(', ');
  const line = `via = [${items}]`;
  const lineBreak = text.includes('\r\n') ? '\r\n' : '\n';
  const atEach = (pattern: RegExp, replace: (match: RegExpExecArray) => string) =>
    [...text.matchAll(pattern)].map(
      (match) => text.slice(0, match.index) + replace(match) + text.slice(match.index + match[0].length),
    );
  const gap = text === '' ? '' : lineBreak.repeat(text.endsWith('\n') ? 1 : 2);
  return [
    ...atEach(VIA, ([, key, inside = '']) => `${key}[${items}${commentsOf(inside)}]`),
    ...atEach(HEADER, ([header]) => header + lineBreak + line),
    ...atEach(INLINE_TABLE, ([start, isEmpty]) => `${start} ${line}${isEmpty ? ' ' : ','}`),
    ...atEach(DOTTED_KEY, () => `alerts.${line}${lineBreak}`),
    `${text}${gap}[alerts]${lineBreak}${line}${lineBreak}`,
  ];
}

function commentsOf(list: string): string {
  return (list.match(/#[^\n]*\n/g) ?? []).map((comment) => ` ${comment}`).join('');
}

function means(text: string, wanted: Fields): boolean {
  try {
    return isDeepStrictEqual(read(text), wanted);
  } catch {
    return false;
  }
}

// The copy has plain objects, whatever prototype the parser gives its tables.
function read(text: string): Fields {
  return structuredClone(parse(text));
}
