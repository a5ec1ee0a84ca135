// Knows a dialog by its shape: choices with a cursor, or key hints, at the live end of the screen.
// One that is quoted in a reply or a diff has the agent's input box below it.
import type { Dialog } from '../state/parts.ts';

export interface VisibleDialog extends Dialog {
  /** A `decision` offers consent, and a `question` asks something. A `list` may as well be a menu of the user's. */
  shape: 'decision' | 'question' | 'list';
}

const DIALOG_LINES = 30;
const INPUT_LINES = 8;
const FOOTER_LINES = 3;

const LEFT_SIDE = /^\s*[│┃║](?:\s*[│┃║])?/;
const RULE = /^\s*[╭╰┌└╔╚├]?[─━═▔▁╌┄-]{8}|[─━═▔]{8}.{0,80}[─━═▔]$/;
const INPUT = /^\s*(?:[❯›>](?:\s|$)|╹?[▀▄]{8})/;
const CURSOR = /^(\s*[❯›>●→▶▸➜◉]\s+)\S/;
const NUMBERED = /^\s*(?:[❯›>●→▶▸➜◉]\s+)?\[?\d{1,2}[.)\]]\s/;
const WAITING = /^\W*waiting for (?:your |user )?(?:confirmation|approval|input)\W*$/i;

const key = (names: string) => new RegExp(String.raw`(?:^|[\s·|•(\[/])(?:${names})(?:[\]:)/]|\s+\w|$)`, 'i');
const CONFIRM_KEY = key('enter|return|space|[↵⏎]');
const LEAVE_KEY = key(String.raw`esc|escape|ctrl[+-]c|\^c`);
const MOVE_KEY = key(String.raw`(?:shift\+)?tab|ctrl[+-]\w|[↑↓←→⇆/]{1,3}`);
const INPUT_HINT = /\b(?:enter|tab):? (?:to )?(?:send|queue)\b|\bnew ?line\b/i;
const LETTER_KEYS = /[[(]y[\])] ?\w.*[[(]n[\])] ?\w/i;
const OWN_KEY = /^\s*[→▶▸➜].*\((?:y|enter)\)/i;
const YES_OR_NO = /(?:[[(]y(?:es)?\/no?(?:\/\w+)*[\])]|\(Y\)es\/\(N\)o.*)[:?]? *$/i;

const CONSENT =
  /^[\s\W\d]*(?:yes|allow|approve|accept|trust|continue|proceed|enable selected|run \(once\))(?!\w)|\b(?:allow once|always allow)\b|[[(]y[\])]/i;
const OWN_ANSWER =
  /type (?:something|your (?:own|answer))|custom value|none of the above|submit answer|enter submit/i;
const QUESTION = /^(?!\s*(?:\w+: |[$❯›>] ))[^?？]*[\p{L}\p{N}\])'"`](?:\?(?:\s|$)|？)/u;
const PLAN = /\b(?:this|the|a|exit) plan\b(?![./-]\w)/i;
const MENU = /^\W*(?:(?:type to )?(?:search|filter)\W*$|(?:select|choose|switch) (?:a )?model\b)/i;

export function visibleDialog(screen: string[]): VisibleDialog | undefined {
  const lines = textLines(screen);
  const last = lines.at(-1) ?? '';
  if (YES_OR_NO.test(last)) return { shape: 'decision', kind: 'permission', detail: last.trim() };
  const body = liveEnd(lines);
  const hints = body.slice(countBeforeHints(body));
  const above = body.slice(0, body.length - hints.length);
  // A few put their hints under the heading, or beside each choice.
  const box = body.slice(body.findLastIndex((line) => RULE.test(line)) + 1);
  const hasHints =
    hints.length > 0 || (body !== lines && box.some(offersKeys)) || box.some((line) => OWN_KEY.test(line));
  const first = firstChoice(above, hasHints);
  const hasInput = above.slice(-2).some((line) => INPUT.test(line));
  if (first === undefined && (hasInput || !offersKeys(hints.join(' ')))) return undefined;
  if (INPUT_HINT.test(hints.join(' '))) return undefined;
  // A text box has a rule right above it, where a dialog has its heading.
  if (first !== undefined && RULE.test(above[first - 1] ?? '') && hints.length === 0) return undefined;
  const top = above.slice(0, first).findLastIndex((line) => RULE.test(line)) + 1;
  const heading = above
    .slice(top, first)
    .slice(first === undefined || (hints.length === 0 && body !== lines) ? -14 : -5);
  const offers = [...(first === undefined ? [] : above.slice(first)), ...hints];
  return describe(heading, offers, [above[top - 1] ?? '', above[top - 2] ?? '']);
}

/** Whether a screen that has no dialog ends in a box to type in. */
export function showsInput(screen: string[]): boolean {
  return textLines(screen, INPUT_LINES).some((line) => INPUT.test(line));
}

function textLines(screen: string[], count = DIALOG_LINES): string[] {
  const lines: string[] = [];
  for (let row = screen.length - 1; row >= 0 && lines.length < count; row--) {
    const line = withoutSides(screen[row] ?? '');
    if (line) lines.unshift(line);
  }
  return lines;
}

function withoutSides(line: string): string {
  const text = line.replace(LEFT_SIDE, '').trimEnd();
  return /[│┃║]/.test(text.at(-1) ?? '') ? withoutSides(text.slice(0, -1)) : text;
}

// A dialog's own lower edge, and a short footer below that, are not part of it.
function liveEnd(lines: string[]): string[] {
  if (WAITING.test(lines.at(-1) ?? '')) return liveEnd(lines.slice(0, -1));
  const edge = lines.findLastIndex((line) => RULE.test(line));
  const footer = lines.slice(edge + 1);
  const isFooter =
    edge >= 0 &&
    footer.length <= FOOTER_LINES &&
    !footer.some((line) => INPUT.test(line) || NUMBERED.test(line) || CONFIRM_KEY.test(line));
  return isFooter ? lines.slice(0, edge) : lines;
}

// In a narrow pane the hints wrap, and their last line may name no key.
function countBeforeHints(lines: string[]): number {
  const isHint = (line = '') =>
    !/^\s*(?:\d+ )?[+-] /.test(line) &&
    !NUMBERED.test(line) &&
    !CURSOR.test(line) &&
    [CONFIRM_KEY, LEAVE_KEY, MOVE_KEY, LETTER_KEYS].some((pattern) => pattern.test(line));
  const isRest = /^\s*[a-z ]{1,24}$/.test(lines.at(-1) ?? '') && isHint(lines.at(-2));
  let count = lines.length - Number(isRest);
  while (lines.length - count < 3 && isHint(lines[count - 1])) count--;
  return count;
}

function offersKeys(hints: string): boolean {
  return (
    LETTER_KEYS.test(hints) || (CONFIRM_KEY.test(hints) && (LEAVE_KEY.test(hints) || /[↑⇆]/.test(hints)))
  );
}

/** Where the list of choices starts that ends these lines. Without hints it has to be numbered. */
function firstChoice(lines: string[], hasHints: boolean): number | undefined {
  const cursor = lines.findLastIndex((line) => CURSOR.test(line));
  const column = lines[cursor]?.match(CURSOR)?.[1]?.length ?? 0;
  const indent = (line = '') => line.search(/\S/);
  const isNumbered = NUMBERED.test(lines[cursor] ?? '');
  // Below the cursor there are only more choices and their descriptions, and perhaps a rule between them.
  const belongs = (line: string) =>
    (indent(line) >= column && !INPUT.test(line)) || (hasHints && isNumbered && RULE.test(line));
  if (cursor < 0 || !lines.slice(cursor + 1).every(belongs)) return undefined;
  if (isNumbered) {
    const first = lines.findLastIndex((line, index) => index <= cursor && /^\D*1[.)\]]\s/.test(line));
    const start = first < 0 ? cursor : first;
    return lines.slice(start).filter((line) => NUMBERED.test(line)).length > 1 ? start : undefined;
  }
  let first = cursor;
  while (first > 1 && indent(lines[first - 1]) === column) first--;
  return hasHints && lines.length - first > 1 ? first : undefined;
}

/** `before` holds the lines above the dialog, where a client echoes the command that opened a menu. */
function describe(heading: string[], offers: string[], before: string[]): VisibleDialog | undefined {
  const question = heading
    .map((line) => line.replace(/^\s*\? /, ''))
    .findLast((line) => QUESTION.test(line))
    ?.match(/^[^?？]*[?？]/)?.[0];
  const detail = (question ?? heading[0] ?? '').replace(/^[\s\p{S}]+/u, '');
  const takesOwnAnswer = offers.some((line) => OWN_ANSWER.test(line));
  if (heading.some((line) => MENU.test(line))) return undefined;
  if (!takesOwnAnswer && offers.some((line) => CONSENT.test(line))) {
    const isPlan = heading.some((line) => PLAN.test(line));
    return { shape: 'decision', kind: isPlan ? 'plan' : 'permission', detail };
  }
  if (before.some((line) => /^\s*[❯›>] \/\w+$/.test(line))) return undefined;
  return question || takesOwnAnswer
    ? { shape: 'question', kind: 'question', detail }
    : { shape: 'list', kind: 'permission', detail };
}
