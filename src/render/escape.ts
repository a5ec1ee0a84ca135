import { type Format, replace, when } from '../tmux/format.ts';

// A doubled hash is drawn as one column, but tmux versions disagree on its width and can cut it in half.
// So stored text holds this one-column character instead, until it has been measured and cut.
const STAND_IN = '⌗';

/** Outside text as an option's value, in which nothing can be taken for a format or a style. */
export function inert(text: string): string {
  return text.replaceAll('#', STAND_IN);
}

/** The same for text that only tmux knows. */
export function inertFormat(text: Format): Format {
  return replace('[#]', STAND_IN, text);
}

/** The last step before drawing. tmux expands the replacement twice, which leaves two hashes. */
export function drawable(text: Format): Format {
  return replace(STAND_IN, '########', text);
}

export function styleOf(style: string): string {
  return style && `#[${style}]`;
}

export function styled(style: string, value: string): string {
  return style && value ? `${styleOf(style)}${value}#[default]` : value;
}

/** The same for a style that an option holds, as `#[…]` or as nothing. */
export function styledBy(style: Format, text: Format): Format {
  return `${style}${text}${when(style, '#[default]')}`;
}
