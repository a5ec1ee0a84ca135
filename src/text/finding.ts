export interface Finding {
  /** Only a `fault` fails the check. A `note` is something to know. */
  level: 'ok' | 'note' | 'fault';
  text: string;
  fix?: string;
}

export const ok = (text: string): Finding => ({ level: 'ok', text });
export const note = (text: string, fix?: string): Finding => ({ level: 'note', text, fix });
export const fault = (text: string, fix: string): Finding => ({ level: 'fault', text, fix });
