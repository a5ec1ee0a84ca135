import type { Command } from './client.ts';
import { own } from './options.ts';

/** Takes a client to a pane, in any session. The mark keeps the service from selecting another pane there. */
export function jump(pane: string, client?: string): Command[] {
  const isElsewhere = '#{?#{&&:#{session_attached},#{window_active}},,1}';
  return [
    ['set-option', '-gF', '-t', pane, own('jumped'), isElsewhere],
    ['switch-client', ...(client ? ['-c', client] : []), '-t', pane],
  ];
}
