import { tryTmux } from './client.ts';

/** What tmux knows of the terminal that a client is attached from. */
export interface Terminal {
  /** The client's name, which is its tty if it has one. */
  client: string;
  /** Its TERM, which many terminals set to xterm's. */
  term: string;
  /** The name and version that it gave when tmux asked. Empty if it did not answer. */
  type: string;
  isControlMode: boolean;
  isUtf8: boolean;
  /** Whether its session has a status line. */
  hasStatus: boolean;
}

// The type comes last, since it can hold spaces.
const FIELDS = [
  'client_name',
  'client_termname',
  'client_control_mode',
  'client_utf8',
  'status',
  'client_termtype',
];

export function listTerminals(): Terminal[] {
  const format = FIELDS.map((field) => `#{${field}}`).join(' ');
  return (tryTmux(['list-clients', '-F', format])?.split('\n') ?? []).flatMap((line) => {
    const [client, term = '', control, utf8, status, ...type] = line.split(' ');
    const flags = { isControlMode: control === '1', isUtf8: utf8 === '1', hasStatus: status !== 'off' };
    return client ? [{ client, term, type: type.join(' '), ...flags }] : [];
  });
}
