import { spawnSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { appLink, packageDir } from '../system/paths.ts';
import { socketPath } from '../tmux/server.ts';
import { encodeMessage } from './encode.ts';
import type { Message } from './messages.ts';
import { serverOn, serviceRuns } from './servers.ts';

interface Posting {
  /** The process that the message is about. */
  pid?: number;
  /** Has the forwarder start a refresh afterwards, or leave a service that is down alone. */
  mode?: 'refresh' | 'refresh-if-due' | 'no-wake';
}

/** Hands a message to the service through the forwarder, which also starts the service when it is down. */
export function post(message: Message, { pid, mode }: Posting = {}): void {
  const [channel, input] = encodeMessage(message);
  spawnSync('/bin/sh', [scriptPath('forward'), channel, `${pid ?? '-'}`, mode ?? ''], {
    input,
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

/** For a sender that can outlive the service, and must not bring it back after an uninstall. */
export function postIfServed(message: Message): void {
  if (serviceRuns()) post(message, { mode: 'no-wake' });
}

// By setup's link where that leads here, so that a service started from this path gets later upgrades too.
export function scriptPath(name: string): string {
  const linked = existsSync(appLink()) && realpathSync(appLink()) === packageDir();
  return join(linked ? appLink() : packageDir(), 'sh', name);
}
