import { logFault } from '../ipc/faults.ts';
import { BatchClient } from '../tmux/batch-client.ts';
import type { Command } from '../tmux/client.ts';

/** Sends commands without holding up the loop, and logs what tmux refuses. */
export function sendToTmux(commands: Command[]): Promise<boolean> {
  return new BatchClient(logFault).send(commands);
}
