import { LABELS } from './secrets/labels.ts';
import { PLACES } from './secrets/places.ts';
import { readingsOf } from './secrets/readings.ts';
import type { Span } from './secrets/rule.ts';
import { SHAPES } from './secrets/shapes.ts';
import { visibleText } from './visible.ts';

const MASK = '[masked]';
const RULES = [...SHAPES, LABELS, ...PLACES];

// A secret that crosses a cut must be seen whole, with its label. This holds a 4096-bit private key.
const MARGIN = 4000;

/** The visible text, with whatever looks like a credential replaced. It cannot know every secret. */
export function mask(text: string): string {
  const visible = visibleText(text);
  return maskPart(visible, 0, visible.length);
}

/** Masks and cuts in one step, for text that has been through `visibleText`. */
export function maskPart(visible: string, from: number, to: number): string {
  const offset = Math.max(0, from - MARGIN);
  const text = visible.slice(offset, to + MARGIN);
  return replaceSpans(text, findSecrets(text), { start: from - offset, end: to - offset });
}

function findSecrets(text: string): Span[] {
  return readingsOf(text)
    .flatMap((reading) => RULES.flatMap((rule) => rule(reading.text).map(reading.writtenSpan)))
    .sort((one, other) => one.start - other.start);
}

function replaceSpans(text: string, spans: Span[], part: Span): string {
  let masked = '';
  let done = part.start;
  for (const { start, end } of spans) {
    if (end <= done || start >= part.end) continue;
    // Spans that overlap share one mask.
    if (start > done || !masked) masked += text.slice(done, start) + MASK;
    done = end;
  }
  return masked + text.slice(done, part.end);
}
