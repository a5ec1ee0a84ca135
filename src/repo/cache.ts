import { join } from 'node:path';
import { stateDir } from '../system/paths.ts';
import { readJson } from '../system/read.ts';
import { removeOlderThan, writePrivate } from '../system/write.ts';

const KEEP_MS = 7 * 86_400_000;

/** How the last request to a host went. */
interface Health {
  pausedUntil: number;
  status?: number;
  error?: string;
}

export const githubDir = (): string => join(stateDir(), 'github');

// Requests with a token and without one have separate limits.
function healthFile(host: string, token: string | undefined): string {
  return join(githubDir(), `${encodeURIComponent(host)}.${token ? 'token' : 'anonymous'}`);
}

export function readHealth(host: string, token: string | undefined): Health | undefined {
  return readJson(healthFile(host, token)) as Health | undefined;
}

export function writeHealth(host: string, token: string | undefined, health: Health): void {
  writePrivate(healthFile(host, token), JSON.stringify(health));
}

export function expirePullRequests(): void {
  removeOlderThan(githubDir(), KEEP_MS);
}
