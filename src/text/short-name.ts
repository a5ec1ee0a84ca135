import stringWidth from 'string-width';

const LEAD = 4;

/** A name in at most `columns`, cut so that it keeps what tells it from the likest of `others`. */
export function shortName(name: string, others: string[], columns: number, ellipsis: string): string {
  if (stringWidth(name) <= columns) return name;
  const letters = [...name];
  const shared = Math.max(
    0,
    ...others.filter((other) => other !== name).map((other) => commonStart(letters, [...other])),
  );
  const start = (from: string[], room: number) =>
    stringWidth(from.join('')) <= room ? from.join('') : `${within(from, room - 1)}${ellipsis}`;
  const word = letters.slice(0, shared).findLastIndex((letter) => /[^\p{L}\p{N}]/u.test(letter)) + 1;
  if (shared <= LEAD) return withBothEnds(letters, columns, ellipsis);
  if (stringWidth(letters.slice(0, shared + LEAD).join('')) < columns) return start(letters, columns);
  const telling = start(letters.slice(shared - word > LEAD ? shared - 1 : word), columns - LEAD - 1);
  return `${within(letters, columns - stringWidth(telling) - 1)}${ellipsis}${telling}`;
}

function withBothEnds(letters: string[], columns: number, ellipsis: string): string {
  const end = [...within(letters.toReversed(), Math.floor(columns / 2))].reverse().join('');
  return `${within(letters, columns - stringWidth(end) - 1)}${ellipsis}${end}`;
}

function commonStart(a: string[], b: string[]): number {
  const index = a.findIndex((letter, at) => letter !== b[at]);
  return index < 0 ? a.length : index;
}

function within(letters: string[], columns: number): string {
  let text = '';
  for (const letter of letters) {
    if (stringWidth(text + letter) > columns) break;
    text += letter;
  }
  return text;
}
