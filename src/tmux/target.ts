import { tmux } from './client.ts';
import type { Format } from './format.ts';

/**
 * Expands a format for the pane that a user's target names, and throws if there is none. A bare number is
 * taken as a pane id, since `%` is easy to leave out.
 */
export function expandAt(word: string, format: Format): string {
  // tmux takes an empty target for the current pane, and it is more likely a variable that was not set.
  if (!word) throw new Error('expected a tmux target, such as %3 or work:2.1, not an empty one');
  const target = /^\d+$/.test(word) ? `%${word}` : word;
  // display-message falls back on the current pane, so a command that fails instead goes first.
  const output = tmux(
    ['capture-pane', '-p', '-S', '0', '-E', '0', '-t', target],
    ['display-message', '-p', '-t', target, format],
  );
  return output.slice(output.indexOf('\n') + 1);
}
