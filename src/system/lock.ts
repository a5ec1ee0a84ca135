import { setTimeout } from 'node:timers/promises';
import { lock } from 'proper-lockfile';

const RETRY_MS = 40;
const PATIENCE_MS = 45_000;

/**
 * Runs `work` while no other process holds `path`. Gives up, with undefined, once the work is no longer
 * wanted or the wait has gone on too long. The lock of a killed process expires within seconds.
 */
export async function withLock<Result>(
  path: string,
  work: () => Result | Promise<Result>,
  isWanted = () => true,
): Promise<Result | undefined> {
  for (let waited = 0; waited < PATIENCE_MS && isWanted(); waited += RETRY_MS) {
    const release = await lock(path, { realpath: false, stale: 5000, onCompromised() {} }).catch(unlessHeld);
    if (release) {
      try {
        return await work();
      } finally {
        await release().catch(() => {});
      }
    }
    await setTimeout(RETRY_MS);
  }
  return undefined;
}

function unlessHeld(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ELOCKED') throw error;
}
