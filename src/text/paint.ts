import { styleText } from 'node:util';

/** Styles text for a terminal, unless the output goes elsewhere or NO_COLOR is set. */
export function paint(style: Parameters<typeof styleText>[0], text: string): string {
  return process.stdout.isTTY && !process.env.NO_COLOR && text ? styleText(style, text) : text;
}

/** For text from tmux or the file system, which could otherwise drive the terminal. */
export function printable(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it removes.
  return text.replace(/[\x00-\x1f\x7f-\x9f]/g, ' ');
}
