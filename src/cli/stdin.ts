import { isatty } from 'node:tty';
import { MAX_PAYLOAD_BYTES } from '../inbox/messages.ts';

/** A hook's payload. One that is too large is still read to its end, so that the agent's write succeeds. */
export async function readPayload(): Promise<string> {
  if (isatty(0)) throw new Error('expected a JSON payload on stdin');
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size <= MAX_PAYLOAD_BYTES) chunks.push(chunk);
  }
  if (size > MAX_PAYLOAD_BYTES) throw new Error(`the payload is over ${MAX_PAYLOAD_BYTES} bytes`);
  return new TextDecoder().decode(Buffer.concat(chunks));
}
