import { contained } from '../ipc/faults.ts';
import type { Inbox } from '../ipc/inbox.ts';
import { removeLeftovers } from '../ipc/servers.ts';
import { expireRecent } from '../recent/expiry.ts';
import { expirePullRequests } from '../repo/cache.ts';
import { expireSummaries } from '../summarize/saved.ts';
import { registerServer } from './runtime-folder.ts';

const MINUTE_MS = 60_000;
const HOUR_MS = 3_600_000;

/** Keeps the files on disk within their limits for as long as the service runs. */
export function startHousekeeping(inbox: Inbox): void {
  setInterval(() => contained(() => inbox.tidy()), MINUTE_MS);
  setInterval(registerServer, MINUTE_MS);
  expireStoredText();
  setInterval(expireStoredText, HOUR_MS);
}

function expireStoredText(): void {
  for (const expire of [removeLeftovers, expireSummaries, expireRecent, expirePullRequests])
    contained(expire);
}
