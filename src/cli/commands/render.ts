import { rowFormat } from '../../render/formats.ts';
import { formatQuote } from '../../text/quote.ts';
import { tmux } from '../../tmux/client.ts';
import { when } from '../../tmux/format.ts';
import { expandAt } from '../../tmux/target.ts';
import type { Input } from '../input.ts';
import { UsageError } from '../input.ts';
import { print } from '../print.ts';

export function run({ flags }: Input): void {
  if (flags.line !== '1' && flags.line !== '2') throw new UsageError('--line must be 1 or 2');
  const width =
    columns('width', flags.width, 1) ?? when('client_width', '#{client_width}', '#{window_width}');
  const row = rowFormat(flags.line === '1' ? 1 : 2, columns('wrap', flags.wrap, 0) ?? width, width);
  const text =
    flags.pane === undefined ? tmux(['display-message', '-p', row]) : expandAt(`${flags.pane}`, row);
  // tmux expands a job's output once more before it draws it.
  print(formatQuote(text));
}

function columns(name: string, value: unknown, least: number): number | undefined {
  if (value === undefined) return undefined;
  if (!/^\d{1,4}$/.test(`${value}`) || Number(value) < least)
    throw new UsageError(`--${name} must be a number from ${least} to 9999, not "${value}"`);
  return Number(value);
}
