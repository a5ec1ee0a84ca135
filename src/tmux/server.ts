import { join } from 'node:path';

/** The socket of the tmux server that this process is in, or else of the default one. */
export function socketPath(): string {
  const { TMUX, TMUX_TMPDIR } = process.env;
  return TMUX
    ? TMUX.replace(/,[^,]*,[^,]*$/, '')
    : join(TMUX_TMPDIR || '/tmp', `tmux-${process.getuid?.()}`, 'default');
}

export function serverPid(): number {
  return Number(process.env.TMUX?.split(',').at(-2));
}

/** A file in the private folder beside the socket, which holds all live state. sh/forward knows it too. */
export function livePath(...names: string[]): string {
  return join(`${socketPath()}.paneline`, ...names);
}
