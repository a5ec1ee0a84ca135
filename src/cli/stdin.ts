import { isatty } from 'node:tty';
import { AbridgedJson, TOO_LARGE } from '../ipc/abridge.ts';
import { RefusedInput } from '../ipc/refused-input.ts';

/** A hook's payload. One that is too large is still read to its end, so that the agent's write succeeds. */
export async function readPayload(): Promise<string> {
  if (isatty(0)) throw new Error('expected a JSON payload on stdin');
  const json = new AbridgedJson();
  for await (const chunk of process.stdin) json.add(chunk);
  const payload = json.text();
  if (payload === undefined) throw new RefusedInput(TOO_LARGE);
  return payload;
}
