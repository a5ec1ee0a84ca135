import { join } from 'node:path';

export function defaultSocket(): string {
  return join(process.env.TMUX_TMPDIR || '/tmp', `tmux-${process.getuid?.()}`, 'default');
}

/** Takes a value of TMUX. The socket's path can itself hold a comma. */
export function socketOf(server: string): string {
  return server.replace(/,[^,]*,[^,]*$/, '');
}

/** The socket of the tmux server that this process is in, or else of the default one. */
export function socketPath(): string {
  return process.env.TMUX ? socketOf(process.env.TMUX) : defaultSocket();
}

/** Why paneline cannot work with this server, if that is so. */
export function socketProblem(): string | undefined {
  if (socketPath().startsWith('/')) return undefined;
  return `this tmux server was started with a relative socket path (${socketPath()}), which leads somewhere else from each folder`;
}

/** Takes a value of TMUX, by default this process's. */
export function serverPid(server = process.env.TMUX): number {
  return Number(server?.split(',').at(-2));
}
