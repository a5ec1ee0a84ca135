import type { Span } from './rule.ts';

/** A text as a person reads it, with the way back to the characters that were written. */
export interface Reading {
  text: string;
  writtenSpan: (span: Span) => Span;
}

// More than one backslash, for JSON that was pasted inside JSON.
const BACKSLASH = String.raw`\\{1,4}`;
const ESC = String.raw`(?:${BACKSLASH}(?:x1[bB]|u001[bB]|u\{1[bB]\}|0?33|[eE])|\^\[|␛|<?ESC>?|%1[bB])`;
const BELL = String.raw`(?:${BACKSLASH}(?:x07|u0007|007|a)|\^G)`;
const COLOUR = String.raw`${ESC}(?:\[[\d;:?]{0,40}[A-Za-z]|\(B|\\{1,2}(?!\\))`;
// Copying from a terminal often loses only the escape character.
const BARE_COLOUR = String.raw`\[\d{1,3}(?:;\d{1,3}){0,8}m(?!\]|s\])`;
const LINK_EDGE = String.raw`${ESC}\]8;;${BELL}?`;
const BOLD = String.raw`(?<!\*)\*\*(?!\*)`;
const UNREAD = [COLOUR, BARE_COLOUR, LINK_EDGE, BOLD].join('|');

const ESCAPED = String.raw`${BACKSLASH}(?:[nrt"'/_]|u[\da-fA-F]{4})`;
const FULL_WIDTH_OR_SPACE = String.raw`[\uff01-\uff5e\u00a0\u2000-\u200a\u202f\u3000]`;
const TYPOGRAPHIC = '[“”„«»「」『』‘’]|&(?:quot|amp);';
const NOTATION = `(?<unread>${UNREAD})|${ESCAPED}|${FULL_WIDTH_OR_SPACE}|${TYPOGRAPHIC}`;

const PLAIN = new RegExp(NOTATION, 'g');
const URL_ENCODED = new RegExp(String.raw`${NOTATION}|%(?:25)?[0-7][\da-fA-F]`, 'g');

/** A percent sign can be part of a password or can encode what ends one, so such text is read both ways. */
export function readingsOf(written: string): Reading[] {
  return (/%[0-7][\da-f]/i.test(written) ? [PLAIN, URL_ENCODED] : [PLAIN]).map((each) => read(written, each));
}

function read(written: string, notations: RegExp): Reading {
  // Where each character of the reading starts and ends in the written text.
  const starts: number[] = [];
  const ends: number[] = [];
  let done = 0;
  const copyUpTo = (index: number) => {
    while (done < index) {
      starts.push(done);
      ends.push(++done);
    }
  };
  const text = written.replace(notations, (notation: string, unread: string | undefined, index: number) => {
    copyUpTo(index);
    done += notation.length;
    if (unread) return '';
    starts.push(index);
    ends.push(done);
    return characterOf(notation);
  });
  copyUpTo(written.length);
  return {
    text,
    writtenSpan: ({ start, end }) => ({ start: starts[start] ?? 0, end: ends[end - 1] ?? done }),
  };
}

const MEANINGS: Partial<Record<string, string>> = {
  n: '\n',
  r: '\r',
  t: '\t',
  '&amp;': '&',
  '‘': "'",
  '’': "'",
};

function characterOf(notation: string): string {
  const body = notation.replace(/^\\+/, '');
  if (body.startsWith('%')) return fromHex(body.slice(-2));
  if (body.startsWith('u')) return fromHex(body.slice(1));
  return MEANINGS[body] ?? (/[“”„«»「」『』]|&quot;/.test(body) ? '"' : body.normalize('NFKC'));
}

function fromHex(digits: string): string {
  return String.fromCharCode(Number.parseInt(digits, 16));
}
