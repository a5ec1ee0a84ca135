// Knows a dialog by its shape: choices with a cursor, or key hints, at the live end of the screen.
// One that is quoted in a reply or a diff has the agent's input box below it.
import type { Dialog } from '../state/parts.ts';
import { CURSOR, INPUT, type LiveEnd, liveEndOf, NUMBERED, offersKeys, RULE, textLines } from './live-end.ts';

export interface VisibleDialog extends Dialog {
  /**
   * A `request` asks a question, and offers consent or room for an answer. A `decision` only offers consent, and a `question` only
   * asks. A `list` does neither. The further down, the likelier it is a menu of the user's.
   */
  shape: 'request' | 'decision' | 'question' | 'list';
}

// More lines of choices than this make a page of settings.
const MOST_CHOICE_LINES = 10;
const HEADING_LINES = { framed: 14, open: 5 };

const INPUT_HINT = /\b(?:enter|tab):? (?:to )?(?:send|queue|steer)\b|\bnew ?line\b/i;
const OWN_KEY = /^\s*[→▶▸➜].*\((?:y|enter)\)/i;
const YES_OR_NO = /(?:[[(]y(?:es)?\/no?(?:\/\w+)*[\])]|\(Y\)es\/\(N\)o.*)[:?]? *$/i;
const CONSENT =
  /^[\s\W\d]*(?:yes|allow|approve|accept|trust|continue|proceed|enable selected)\b|\b(?:allow once|always allow)\b|[[(]y[\])]/i;
const OWN_ANSWER =
  /type (?:something|your (?:own|answer))|custom value|none of the above|submit answer|enter submit/i;
const QUESTION = /^(?:\s*\? )?((?!\s*(?:\w+: |[$❯›>] ))[^?？]*[\p{L}\p{N}\])'"`](?:\?(?=\s|$)|？))/u;
const PLAN = /\b(?:this|the|a|exit) plan\b(?![./-]\w)/i;
const MENU =
  /^\W*(?:(?:type to )?(?:search|filter)(?: \w+)?\W*$|(?:select|choose|switch) (?:a )?model\b|\d+ more\b)/i;
const COMMAND_ECHO = /^\s*[❯›>] \/\w+(?: \w+)?$/;
/** The start of a prompt or a reply, above a dialog that has no frame. */
const CONVERSATION = /^[•●■❯›>] /;

export function visibleDialog(screen: string[]): VisibleDialog | undefined {
  const [last = ''] = textLines(screen, 1);
  if (YES_OR_NO.test(last)) return { shape: 'request', kind: 'permission', detail: last.trim() };
  const end = liveEndOf(screen);
  const { above, hints } = end;
  if (INPUT_HINT.test(hints.join(' '))) return undefined;
  const first = firstChoice(end);
  const hasInput = above.slice(-2).some((line) => INPUT.test(line));
  if (first === undefined && (hasInput || !offersKeys(hints.join(' ')))) return undefined;
  // A text box has a rule right above it, where a dialog has its heading.
  if (first !== undefined && RULE.test(above[first - 1] ?? '') && hints.length === 0) return undefined;
  const before = above.slice(0, first);
  const top = before.findLastIndex((line) => RULE.test(line) || CONVERSATION.test(line));
  if (before.slice(Math.max(0, top - 1), top + 1).some((line) => COMMAND_ECHO.test(line))) return undefined;
  const isFramed = top < 0 || RULE.test(before[top] ?? '');
  const heading = before.slice(top + 1).slice(-HEADING_LINES[isFramed ? 'framed' : 'open']);
  return describe(heading, first === undefined ? [] : above.slice(first), hints, isFramed);
}

/** Where the list of choices starts. Without hints it has to be numbered. */
function firstChoice({ above: lines, hints, edge }: LiveEnd): number | undefined {
  const cursor = lines.findLastIndex((line) => CURSOR.test(line));
  const column = lines[cursor]?.match(CURSOR)?.[1]?.length ?? 0;
  const indent = (line = '') => line.search(/\S/);
  const isNumbered = NUMBERED.test(lines[cursor] ?? '');
  // A few put their hints under the heading, or beside each choice.
  const frame = lines.slice(lines.findLastIndex((line) => RULE.test(line)) + 1);
  const hasHints = hints.length > 0 || (edge && frame.some(offersKeys)) || OWN_KEY.test(lines[cursor] ?? '');
  // Below the cursor there are only more choices and their descriptions. A box can have notes there too.
  const belongs = (line: string) =>
    RULE.test(line)
      ? isNumbered && hints.length > 0
      : !INPUT.test(line) && (indent(line) >= column || edge === 'box');
  if (cursor < 0 || !lines.slice(cursor + 1).every(belongs)) return undefined;
  if (isNumbered) {
    const first = lines.findLastIndex((line, index) => index <= cursor && /^\D*1[.)\]]\s/.test(line));
    const start = first < 0 ? cursor : first;
    return lines.slice(start).filter((line) => NUMBERED.test(line)).length > 1 ? start : undefined;
  }
  let first = cursor;
  while (first > 1 && indent(lines[first - 1]) === column) first--;
  // A short pane may show only one choice.
  const isPlain =
    lines.length - first > 1 || offersKeys(hints.join(' ')) || OWN_KEY.test(lines[cursor] ?? '');
  return hasHints && isPlain ? first : undefined;
}

function describe(
  heading: string[],
  choices: string[],
  hints: string[],
  isFramed: boolean,
): VisibleDialog | undefined {
  if ([...heading, ...choices].some((line) => MENU.test(line))) return undefined;
  const question = heading.flatMap((line) => line.match(QUESTION)?.[1] ?? []).at(-1);
  const detail = (question ?? heading.at(isFramed ? 0 : -1) ?? '').replace(/^[\s\p{S}]+/u, '');
  const offers = [...choices, ...hints];
  const takesOwnAnswer = offers.some((line) => OWN_ANSWER.test(line));
  if (!takesOwnAnswer && choices.length <= MOST_CHOICE_LINES && offers.some((line) => CONSENT.test(line))) {
    const kind = heading.some((line) => PLAN.test(line)) ? 'plan' : 'permission';
    return { shape: question ? 'request' : 'decision', kind, detail };
  }
  if (takesOwnAnswer) return { shape: 'request', kind: 'question', detail };
  return question
    ? { shape: 'question', kind: 'question', detail }
    : { shape: 'list', kind: 'permission', detail };
}
