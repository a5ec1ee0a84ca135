// The runtime folder: a private folder beside the tmux socket, which lasts as long as the server.

import { join } from 'node:path';
import { socketPath } from '../tmux/server.ts';

export const RUNTIME_SUFFIX = '.paneline';

/** All that it holds. The scripts in sh/ name a few of these too. A log's older half adds `.old`. */
export type RuntimeFile =
  | 'pid' // The pids of sh/serve and of the tmux server, while the service runs.
  | 'inbox' // A folder with one file for each message that the service has not finished with.
  | 'journal' // The names of those files, in order.
  | 'journal.old'
  | 'snapshot.json' // All that the service knows.
  | 'views.json' // The part of that which `status` and the picker show.
  | 'config-homes' // Every XDG_CONFIG_HOME that a message has come with.
  | 'settings.json' // The settings, as the service last read them without a problem.
  | 'due' // A folder with an empty file for each long turn that is due for a refresh.
  | 'alerts' // A folder with the input of each alert command, until that has opened it.
  | 'watches' // A folder with each pane's next poll of its checks, and each watcher's pid.
  | 'stock' // For a moment, the socket of a server with no config.
  | 'changes.jsonl' // The log of state changes.
  | 'faults.jsonl' // The log of errors.
  | 'debug.jsonl'
  | 'stderr' // What the service prints.
  | 'last-exit'; // What it had printed when it last ended unasked, and its exit status.

export function runtimeFolder(socket = socketPath()): string {
  return socket + RUNTIME_SUFFIX;
}

export function runtimePath(file: RuntimeFile, ...below: string[]): string {
  return join(runtimeFolder(), file, ...below);
}
