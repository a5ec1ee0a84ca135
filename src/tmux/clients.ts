import { tryTmux } from './client.ts';
import { when } from './format.ts';
import { ownValue, SERVICE_RUNS } from './options.ts';

export interface Client {
  name: string;
  /** Empty for a control-mode client, which has no terminal to write to. */
  tty: string;
  term: string;
  /** The pane that it shows. */
  pane: string;
  /** For `next`: the waits, if a service keeps them true, and those that it has been to. They save it a call. */
  queue: string | undefined;
  round: string[];
}

const FIELDS = [
  '#{client_activity}',
  '#{client_name}',
  '#{?client_control_mode,,#{client_tty}}',
  '#{client_termname}',
  '#{pane_id}',
  when(SERVICE_RUNS, `=${ownValue('queue')}`),
  ownValue('round'),
];

/** The attached clients, most recently used first. */
export function listClients(): Client[] {
  const lines = tryTmux(['list-clients', '-F', FIELDS.join(' ')])?.split('\n') ?? [];
  return lines
    .sort()
    .reverse()
    .flatMap((line) => {
      const [, name, tty = '', term = '', pane = '', queue, ...round] = line.split(' ');
      return name ? [{ name, tty, term, pane, queue: queue ? queue.slice(1) : undefined, round }] : [];
    });
}
