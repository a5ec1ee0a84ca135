// The process that polls GitHub while checks are pending. One serves all panes of a tmux server that share an account.
import { setTimeout } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { logFault } from '../ipc/faults.ts';
import { serviceRuns } from '../ipc/servers.ts';
import { readSnapshot } from '../ipc/snapshot.ts';
import { isAhead } from '../repo/cache.ts';
import { accountId } from '../repo/hosts.ts';
import { retryAt } from '../repo/poll-schedule.ts';
import {
  type OpenWatch,
  openWatches,
  readWatch,
  setWatcher,
  unsetWatcher,
  watcherOf,
  writeWatch,
} from '../repo/watches.ts';
import { loadSettings } from '../settings/load.ts';
import { isAlive } from '../system/process/processes.ts';
import { serverPid } from '../tmux/server.ts';
import { renewPullRequest } from './repo.ts';

// How soon it notices a new watch, or that it is no longer wanted.
const NAP_MS = 2000;
// A service that was killed is back within this many naps.
const NAPS_WITHOUT_SERVICE = 10;

export async function watchChecks(): Promise<void> {
  // An upgrade replaces the files, so all that a poll needs is loaded now.
  await Promise.all([import('../repo/pull-request.ts'), import('../repo/ask.ts')]);
  const account = accountId();
  do {
    // Of two that start at once, the later takes the place and the other ends.
    setWatcher(account, process.pid);
    await pollWhileWanted(account);
    if (watcherOf(account) !== process.pid) return;
    unsetWatcher(account);
  } while (serviceRuns() && wantedWatches(account).length > 0);
}

function wantedWatches(account: string): OpenWatch[] {
  return loadSettings().settings['github.enabled'] ? openWatches(account) : [];
}

async function pollWhileWanted(account: string): Promise<void> {
  for (let missed = 0; missed < NAPS_WITHOUT_SERVICE && watcherOf(account) === process.pid; ) {
    const watches = wantedWatches(account);
    const isServed = serviceRuns();
    if (watches.length === 0 || (!isServed && !isAlive(serverPid()))) return;
    missed = isServed ? 0 : missed + 1;
    const due = isServed && watches.find(({ dueAt }) => !isAhead(dueAt));
    await (due ? poll(due) : setTimeout(NAP_MS));
  }
}

async function poll({ key, watch }: OpenWatch): Promise<void> {
  const pane = readSnapshot()?.panes.find((each) => each.key === key && !each.hasEnded);
  const checkout = pane?.facts.checkout;
  const retry = (error: unknown) => {
    logFault(error);
    return { ...watch, dueAt: retryAt(watch.since, Date.now()) };
  };
  const next =
    checkout && (await renewPullRequest(pane, checkout, loadSettings().settings, 'poll').catch(retry));
  // A hook that came meanwhile knows better.
  if (isDeepStrictEqual(readWatch(key), watch)) writeWatch(key, next ?? { ...watch, dueAt: undefined });
}
