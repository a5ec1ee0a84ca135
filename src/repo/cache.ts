import { join } from 'node:path';
import { stateDir } from '../system/paths.ts';
import { removeOlderThan } from '../system/write.ts';

const KEEP_MS = 7 * 86_400_000;

export const githubDir = (): string => join(stateDir(), 'github');

export function expirePullRequests(): void {
  removeOlderThan(githubDir(), KEEP_MS);
}

// No limit lasts over an hour, so a later time was written under a wrong clock.
export function isAhead(time: number): boolean {
  return time > Date.now() && time - Date.now() < 2 * 3_600_000;
}
