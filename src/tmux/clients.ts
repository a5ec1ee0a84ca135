import { tryTmux } from './client.ts';
import { ownValue } from './options.ts';

export interface Client {
  name: string;
  /** Empty for a control-mode client, which has no terminal to write to. */
  tty: string;
  term: string;
  /** The pane that it shows. */
  pane: string;
  /** What `next` has visited. It comes along here to save `next` a call. */
  round: string[];
}

const FIELDS = [
  '#{client_activity}',
  '#{client_name}',
  '#{?client_control_mode,,#{client_tty}}',
  '#{client_termname}',
  '#{pane_id}',
  ownValue('round'),
];

/** The attached clients, most recently used first. */
export function listClients(): Client[] {
  const lines = tryTmux(['list-clients', '-F', FIELDS.join(' ')])?.split('\n') ?? [];
  return lines
    .sort()
    .reverse()
    .flatMap((line) => {
      const [, name, tty = '', term = '', pane = '', ...round] = line.split(' ');
      return name ? [{ name, tty, term, pane, round }] : [];
    });
}
