// Agents and people write Markdown, and the bar has one line of plain text.
import { Lexer, type MarkedToken, type Token } from 'marked';
import { maskPart } from '../mask.ts';
import { visibleText } from '../visible.ts';

export interface Block {
  /** An `exhibit` is code, a table or a rule. It has no text, since it cannot be read on one line. */
  kind: 'paragraph' | 'heading' | 'item' | 'quote' | 'exhibit';
  sentences: string[];
}

// What a text is about, and what it asks, stand at its ends. This also bounds the time that any text takes.
const END_CHARACTERS = 3000;
const FENCE = /^ {0,3}(?:```|~~~)/gm;
const DEEP_NESTING = /^(?:[ \t]*(?:>|[-+*][ \t]|\d+[.)][ \t])){4,}/gm;
// A model's thoughts, the marks of clients, and runs of emphasis so long that they would overflow the parser's stack.
const NOISE =
  /<think(?:ing)?>[\s\S]*?<\/think(?:ing)?>|<\/?proposed_plan>|\[![A-Z]+\]|【[^】\n]*†[^】\n]*】|[*_]{40,}/g;
const CLOSERS = String.raw`["'”’)\]」』）]*`;
const SENTENCE_END = new RegExp(
  String.raw`(?<=[.!?…؟।]${CLOSERS})(?<!\b(?:e\.g|i\.e|vs|etc|cf|\d)\.(?= [^A-Z])|^\d+\.) +|(?<=[。！？])(?![」』）])`,
);
// Rules, banners and progress bars that are drawn with characters.
const DRAWING = /[\u2500-\u259f]+|^[=~#*_-]{3,}$/g;
/** Stands in for the marks in code, which end no sentence and ask nothing. */
const CODE_MARKS = { '?': '\ue000', '!': '\ue001', '.': '\ue002' };

/** A text's blocks, masked and without markup. Of a long text, only those at its two ends. */
export function blocksOf(text: string): Block[] {
  // Masked first, since a secret is known by what stands around it.
  return maskedEnds(visibleText(text))
    .flatMap((part) => Lexer.lex(part.replace(DEEP_NESTING, '- ').replace(NOISE, ''), { gfm: true }))
    .flatMap((token) => blocksIn(token, 'paragraph'));
}

/** The sentences as one line. */
export function lineOf(sentences: string[]): string {
  const marks = Object.keys(CODE_MARKS);
  return sentences
    .join(' ')
    .replace(/(?<=[。！？]) /g, '')
    .replace(/[\ue000-\ue002]/g, (standIn) => marks[standIn.charCodeAt(0) - 0xe000] ?? '');
}

/** A short text on one line. */
export function plainLine(text: string): string {
  return lineOf(blocksOf(text).flatMap(({ sentences }) => sentences));
}

function maskedEnds(visible: string): string[] {
  const { length } = visible;
  if (length <= 2 * END_CHARACTERS) return [maskPart(visible, 0, length)];
  const lineStart = visible.indexOf('\n', length - END_CHARACTERS) + 1;
  const from = lineStart > 0 && lineStart < length - END_CHARACTERS / 2 ? lineStart : length - END_CHARACTERS;
  const isInCode = (visible.slice(0, from).match(FENCE)?.length ?? 0) % 2 === 1;
  return [maskPart(visible, 0, END_CHARACTERS), (isInCode ? '```\n' : '') + maskPart(visible, from, length)];
}

function blocksIn(anyToken: Token, kind: Block['kind']): Block[] {
  const token = anyToken as MarkedToken;
  switch (token.type) {
    case 'space':
    case 'def':
    case 'checkbox':
      return [];
    case 'code':
    case 'table':
    case 'hr':
      return [{ kind: 'exhibit', sentences: [] }];
    case 'heading':
      return [blockOf('heading', inlineText(token.tokens))];
    case 'list':
      return token.items.flatMap((item) => item.tokens.flatMap((inner) => blocksIn(inner, 'item')));
    case 'blockquote':
      return token.tokens.flatMap((inner) => blocksIn(inner, 'quote'));
    case 'html':
      return [blockOf(kind, token.text.replace(/<!--[\s\S]*?-->|<\/?[a-z][^<>]*>/gi, ''))];
    default:
      return [blockOf(kind === 'paragraph' && isBoldLine(token) ? 'heading' : kind, inlineText([token]))];
  }
}

function isBoldLine(token: MarkedToken): boolean {
  return /^\*\*[^*\n]*[^*\n.!?。！？]\*\*:?\s*$/.test(token.raw);
}

function blockOf(kind: Block['kind'], text: string): Block {
  const sentences = text
    // A line break ends a sentence, unless the text was only wrapped there.
    .split(/(?<![,\p{Ll}])\n|\n(?!\p{Ll})/u)
    .filter((line) => !/^\s*\|.*\|/.test(line))
    .flatMap((line) => line.replace(DRAWING, ' ').replace(/\s+/g, ' ').trim().split(SENTENCE_END))
    .filter((sentence) => /[\p{L}\p{N}\p{So}]/u.test(sentence));
  return { kind: sentences.length > 0 ? kind : 'exhibit', sentences };
}

function inlineText(tokens: Token[]): string {
  return (tokens as MarkedToken[]).map(textOf).join('');
}

function textOf(token: MarkedToken): string {
  if (token.type === 'br') return '\n';
  if (token.type === 'codespan')
    return token.text.replace(/[?!.]/g, (mark) => CODE_MARKS[mark as keyof typeof CODE_MARKS]);
  // Markdown takes these for emphasis, but `__init__`, `**/*.ts` and `a~b~c` are names.
  if (
    /^(?:__\w+__$|\*\d+\*$|\*+\/|~[^~])/.test(token.raw) &&
    token.type !== 'paragraph' &&
    token.type !== 'text'
  )
    return token.raw;
  if ('tokens' in token && token.tokens) return inlineText(token.tokens);
  return 'text' in token ? token.text.replace(/(?<!\/)\*\*(?![/ ])|`/g, '') : '';
}
