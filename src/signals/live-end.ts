// The rows at the live end of a screen, and the parts of a terminal interface that they hold.

const DIALOG_LINES = 30;
const INPUT_LINES = 8;
const FOOTER_LINES = 3;

export const RULE = /^\s*[╭╰┌└╔╚├]?[─━═▔▁╌┄-]{8}|[─━═▔]{8}.{0,80}[─━═▔]$/;
export const INPUT = /^\s*(?:[❯›>](?:\s|$)|╹?[▀▄]{8})/;
export const CURSOR = /^(\s*[❯›>●→▶▸➜◉]\s+)\S/;
export const NUMBERED = /^\s*(?:[❯›>●→▶▸➜◉]\s+)?\[?\d{1,2}[.)\]]\s/;

const LEFT_SIDE = /^\s*[│┃║](?:\s*[│┃║])?/;
const WAITING = /^\W*waiting for (?:your |user )?(?:confirmation|approval|input)\W*$/i;
/** Vim and Neovim draw this right below a terminal of theirs. */
const EDITORS_STATUS = /^!\S.*\[running\]|term:\/\/|^-- TERMINAL --/;

const key = (names: string) => new RegExp(String.raw`(?:^|[\s·|•(\[/])(?:${names})(?:[\]:)/]|\s+\w|$)`, 'i');
const CONFIRM_KEY = key('enter|return|space|[↵⏎]');
const LEAVE_KEY = key(String.raw`esc|escape|ctrl[+-]c|\^c`);
const MOVE_KEY = key(String.raw`(?:shift\+)?tab|ctrl[+-]\w|[↑↓←→⇆/]{1,3}`);
const LETTER_KEYS = /[[(]y[\])] ?\w.*[[(]n[\])] ?\w/i;

export interface LiveEnd {
  /** The rows that hold text, without their frame, and without the hints. */
  above: string[];
  hints: string[];
  /** What closes them below, before any footer. */
  edge?: 'box' | 'rule';
}

export function liveEndOf(screen: string[]): LiveEnd {
  const all = textLines(screen, DIALOG_LINES);
  const lines = WAITING.test(all.at(-1) ?? '') ? all.slice(0, -1) : all;
  const edge = lines.findLastIndex((line) => RULE.test(line));
  const footer = lines.slice(edge + 1);
  const isClosed =
    edge >= 0 &&
    footer.length <= FOOTER_LINES &&
    !footer.some((line) => INPUT.test(line) || NUMBERED.test(line) || CONFIRM_KEY.test(line));
  const body = isClosed ? lines.slice(0, edge) : lines;
  const count = countBeforeHints(body);
  const kind = /[╰└╚]/.test(lines[edge] ?? '') ? 'box' : 'rule';
  return { above: body.slice(0, count), hints: body.slice(count), edge: isClosed ? kind : undefined };
}

/** Whether hints name a key to choose with, and one to leave or move with. */
export function offersKeys(hints: string): boolean {
  return (
    LETTER_KEYS.test(hints) || (CONFIRM_KEY.test(hints) && (LEAVE_KEY.test(hints) || /[↑⇆]/.test(hints)))
  );
}

/** Whether a screen that has no dialog ends in a place to type. */
export function showsInput(screen: string[]): boolean {
  return textLines(screen, INPUT_LINES).some((line) => INPUT.test(line));
}

/** The first line in an input box that has a rule above it. */
export function typedText(screen: string[]): string | undefined {
  const lines = textLines(screen, DIALOG_LINES);
  return lines
    .findLast((line, row) => INPUT.test(line) && RULE.test(lines[row - 1] ?? ''))
    ?.replace(INPUT, '')
    .trim();
}

export function textLines(screen: string[], count: number): string[] {
  const lines: string[] = [];
  const status = screen.findIndex((line) => EDITORS_STATUS.test(line));
  for (let row = (status > 0 ? status : screen.length) - 1; row >= 0 && lines.length < count; row--) {
    const line = withoutSides(screen[row] ?? '');
    if (line) lines.unshift(line);
  }
  return lines;
}

function withoutSides(line: string): string {
  const text = line.replace(LEFT_SIDE, '').trimEnd();
  return /[│┃║]/.test(text.at(-1) ?? '') ? withoutSides(text.slice(0, -1)) : text;
}

// In a small pane the hints wrap, or have a note after them, so their last line may name no key.
function countBeforeHints(lines: string[]): number {
  const isHint = (line = '') =>
    !/^\s*(?:\d+ )?[+-] /.test(line) &&
    !NUMBERED.test(line) &&
    !CURSOR.test(line) &&
    [CONFIRM_KEY, LEAVE_KEY, MOVE_KEY, LETTER_KEYS].some((pattern) => pattern.test(line));
  const isRest = /^\s*(?:[a-z ]{1,24}|\w+: [~/].*)$/.test(lines.at(-1) ?? '') && isHint(lines.at(-2));
  let count = lines.length - Number(isRest);
  while (lines.length - count < 3 && isHint(lines[count - 1])) count--;
  return count;
}
