import { join } from 'node:path';
import { stateDir } from '../system/paths.ts';
import { readJson } from '../system/read.ts';
import { removeOlderThan } from '../system/write.ts';

const KEEP_MS = 7 * 86_400_000;

/** How the last request to a host went. */
export interface HostHealth {
  host: string;
  pausedUntil: number;
  status?: number;
  error?: string;
}

export const githubDir = (): string => join(stateDir(), 'github');
export const healthFile = (host: string): string => join(githubDir(), `${encodeURIComponent(host)}.host`);
export const readHealth = (host: string) => readJson(healthFile(host)) as HostHealth | undefined;

export function expirePullRequests(): void {
  removeOlderThan(githubDir(), KEEP_MS);
}
