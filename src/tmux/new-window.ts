import { homedir } from 'node:os';
import { formatQuote } from '../text/quote.ts';
import { tmux, tmuxOn, tryTmux } from './client.ts';

/** Runs a command in a new window, or in a new session where there is none yet. Returns the window, such as `work:2`. */
export function openWindow(cwd: string, command: string[], { select }: { select: boolean }): string {
  const words = ['-P', '-F', '#{session_name}:#{window_index}', '-c', formatQuote(cwd), ...command];
  if (tryTmux(['has-session']) !== undefined)
    return tmux(['new-window', ...(select ? [] : ['-d']), ...words]);
  // tmux makes the folder of its sockets only when it is given no socket's path.
  return tmuxOn([], [['new-session', '-d', ...words]], homedir());
}
