import { logFault } from '../ipc/faults.ts';
import { Sender } from '../tmux/batch-client.ts';
import type { Command } from '../tmux/client.ts';

/** Sends commands without holding up the loop, and logs what tmux refuses. */
export function sendToTmux(commands: Command[]): Promise<boolean> {
  return new Sender(logFault).send(commands);
}
