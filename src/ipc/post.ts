import { spawnSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { appLink, packageDir } from '../system/paths.ts';
import { socketPath } from '../tmux/server.ts';
import type { Note } from './messages.ts';
import { serverOn } from './servers.ts';

/** Hands a payload to the service through the forwarder, which also starts the service when it is down. */
export function post(source: string, payload: string | Buffer, pid?: number, refresh = ''): void {
  spawnSync('/bin/sh', [scriptPath('forward'), source, `${pid ?? '-'}`, refresh], {
    input: payload,
    stdio: ['pipe', 'ignore', 'ignore'],
    // The forwarder's last resort for finding Node is PATH.
    env: {
      ...process.env,
      // The forwarder would otherwise name this process as the program that ran a hook.
      PANELINE_PARENT: '-',
      TMUX: process.env.TMUX || serverOn(socketPath()),
      PATH: `${process.env.PATH}:${dirname(process.execPath)}`,
    },
    timeout: 10_000,
  });
}

export function postNote(note: Note, pid?: number): void {
  post('note', JSON.stringify(note), pid);
}

// A service started through the link follows it to the next version.
export function scriptPath(name: string): string {
  const linked = existsSync(appLink()) && realpathSync(appLink()) === packageDir();
  return join(linked ? appLink() : packageDir(), 'sh', name);
}
