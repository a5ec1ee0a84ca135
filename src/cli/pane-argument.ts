import { UsageError } from './input.ts';
export function currentPane(): string {
  const { TMUX, TMUX_PANE } = process.env;
  if (!TMUX || !TMUX_PANE) throw new Error('this works only inside a tmux pane');
  return TMUX_PANE;
}

/** A bare number is taken as a pane id too, since `%` is easy to leave out. */
export function paneId(word: unknown): string {
  if (!/^%?\d+$/.test(`${word}`)) throw new UsageError(`expected a pane id such as %3, not "${word}"`);
  return `%${`${word}`.replace('%', '')}`;
}
