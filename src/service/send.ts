import type { Command } from '../tmux/client.ts';
import { Sender } from '../tmux/sender.ts';
import { logFault } from './faults.ts';

/** Sends commands without holding up the loop, and logs what tmux refuses. */
export function sendToTmux(commands: Command[]): Promise<boolean> {
  return new Sender(logFault).send(commands);
}
