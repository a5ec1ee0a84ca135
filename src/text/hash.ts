import { createHash } from 'node:crypto';

/** A short name for a value, which gives nothing of it away. */
export function hash(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16);
}
