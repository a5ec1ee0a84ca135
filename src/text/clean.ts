import { maskPart } from './mask.ts';
import { visibleText } from './visible.ts';

// tmux and terminals disagree on the width of joined, toned and recent emoji, and of flags. One such
// disagreement makes the whole status line wrap. A sign such as ⚠ stays, without the selector that widens it.
const UNSTEADY_EMOJI =
  /\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]?(?:\u200d\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]?)+|\p{Emoji_Modifier}|\p{Regional_Indicator}|\u20e3|[\u{1f6d5}-\u{1f6df}\u{1f7f0}\u{1fa70}-\u{1faff}]/gu;
const NO_GLYPH = /[\p{Co}\p{Cn}]/gu;

// Masks and runs of white space shrink the text, so more is read than can be kept.
const SPARE_CHARACTERS = 4000;

/** Makes outside text fit to store and draw: one masked line of at most `limit` characters. */
export function clean(text: string, limit: number): string {
  const masked = maskPart(drawableText(text).trimStart(), 0, limit + SPARE_CHARACTERS);
  return shorten(masked.toWellFormed().replace(/\s+/g, ' ').trim().normalize(), limit);
}

export function drawableText(text: string): string {
  return visibleText(text.replace(UNSTEADY_EMOJI, '').replace(NO_GLYPH, ''));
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
