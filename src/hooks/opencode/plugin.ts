// Runs inside OpenCode's TUI. It is built on its own, as dist/opencode-plugin.js.

import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Fields } from '../../text/json.ts';
import { reportConversation } from './reporter.ts';
import type { TuiApi } from './tui-api.ts';

const FORWARDER = fileURLToPath(new URL('../sh/forward', import.meta.url));

async function tui(api: TuiApi): Promise<void> {
  if (process.env.TMUX) reportConversation(api, send);
}

// One at a time, so that the inbox gets them in order.
let sending = Promise.resolve();

function send(payload: Fields, refresh: string): void {
  const deliver = (done: () => void) => {
    const child = spawn('/bin/sh', [FORWARDER, 'opencode', `${process.pid}`, refresh], {
      stdio: ['pipe', 'ignore', 'ignore'],
      timeout: 5000,
    });
    child.on('error', done).on('exit', done);
    child.stdin.on('error', () => {}).end(JSON.stringify(payload));
  };
  sending = sending.then(() => new Promise<void>(deliver));
}

export default { id: 'paneline', tui };
