import { stripVTControlCharacters } from 'node:util';
import { mask } from './mask.ts';

// tmux and terminals disagree on the width of joined, selected, toned and recent emoji, and of flags.
// One such disagreement makes the whole status line wrap.
const UNSTEADY_EMOJI =
  /\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]?(?:\u200d\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]?)+|\p{Extended_Pictographic}\ufe0f|\p{Emoji_Modifier}|\p{Regional_Indicator}|\u20e3|[\u{1f6d5}-\u{1f6df}\u{1f7f0}\u{1fa70}-\u{1faff}]/gu;
const INVISIBLE = /[\p{Cf}\p{Co}\p{Cn}\p{Variation_Selector}]/gu;

// A credential that starts within the kept part must be seen whole to be recognised.
const MASKING_MARGIN = 4000;

/** Makes outside text fit to store and draw: one masked line of at most `limit` characters. */
export function clean(text: string, limit: number): string {
  const start = text
    .trimStart()
    .slice(0, limit + MASKING_MARGIN)
    .toWellFormed();
  const visible = drawableText(start);
  return shorten(
    mask(visible)
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim()
      .normalize(),
    limit,
  );
}

export function drawableText(text: string): string {
  return stripVTControlCharacters(text).replace(UNSTEADY_EMOJI, '').replace(INVISIBLE, '');
}

function shorten(line: string, limit: number): string {
  if (line.length <= limit) return line;
  const end = graphemeStart(line, limit - 1);
  const space = line.lastIndexOf(' ', end);
  return `${line.slice(0, space > end - 20 && space > 0 ? space : end)}…`;
}

let segmenter: Intl.Segmenter | undefined;

/** The nearest place at or before `index` where text can be cut without splitting a character. */
export function graphemeStart(text: string, index: number): number {
  // Loading the segmenter takes milliseconds and megabytes, and ASCII does not need it.
  if (text.charCodeAt(index) < 128 && text.charCodeAt(index - 1) < 128) return index;
  segmenter ??= new Intl.Segmenter();
  return segmenter.segment(text).containing(index)?.index ?? text.length;
}
