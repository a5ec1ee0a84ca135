// Runs inside an agent, from its plugin in dist/.
import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Fields } from '../../text/json.ts';

const FORWARDER = fileURLToPath(new URL('../sh/forward', import.meta.url));

/** Resolves when the payload is in the inbox. */
export type Send = (payload: Fields, refresh: 'refresh' | 'refresh-if-due') => unknown;

export function senderFor(agent: string): Send {
  // One at a time, so that the inbox gets them in order.
  let sending = Promise.resolve();
  return (payload, refresh) => {
    const deliver = (done: () => void) => {
      const child = spawn('/bin/sh', [FORWARDER, agent, `${process.pid}`, refresh], {
        stdio: ['pipe', 'ignore', 'ignore'],
        timeout: 5000,
      });
      child.on('error', done).on('exit', done);
      child.stdin.on('error', () => {}).end(JSON.stringify(payload));
    };
    sending = sending.then(() => new Promise<void>(deliver));
    return sending;
  };
}
