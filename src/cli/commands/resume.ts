import { statSync } from 'node:fs';
import { keyOf, type PastConversation } from '../../recent/conversations.ts';
import { findById } from '../../recent/ids.ts';
import { launchCommand } from '../../recent/launch.ts';
import { openConversations } from '../../recent/open.ts';
import { lastRoster } from '../../recent/rosters.ts';
import { withLock } from '../../system/lock.ts';
import { abbreviateHome, recentDir } from '../../system/paths.ts';
import { waitFor } from '../../system/wait.ts';
import { messageOf } from '../../text/display.ts';
import { printable } from '../../text/paint.ts';
import { shellQuote } from '../../text/quote.ts';
import { openWindow } from '../../tmux/new-window.ts';
import { defaultSocket, socketPath } from '../../tmux/server.ts';
import { connect } from '../connect.ts';
import { type Input, UsageError } from '../input.ts';
import { pastConversations } from '../past-conversations.ts';
import { print } from '../print.ts';

const START_MS = 2000;

export async function run({ flags, args: [id] }: Input): Promise<void> {
  if (flags.all ? id !== undefined : !id || id === 'all')
    throw new UsageError('expected either an id or --all');
  const isOutside = !process.env.TMUX;
  await connect();
  const wanted = id ? [findById(pastConversations(), id)] : liveAtLastEnd();
  if (wanted.length === 0) return print('No conversation is known to have been live when tmux last ended.');
  // Two runs at once, as from two terminals' start-up files, would each find nothing open.
  const opened = await withLock(recentDir(), () => resumeEach(wanted, { select: !flags.all }));
  if (opened === undefined) throw new Error('another paneline resume is still running');
  if (isOutside && opened > 0) print(`To get there, run: ${attachCommand()}`);
}

function liveAtLastEnd(): PastConversation[] {
  const byKey = new Map(pastConversations().map((conversation) => [keyOf(conversation), conversation]));
  return lastRoster().flatMap((key) => byKey.get(key) ?? []);
}

/** Returns how many it opened. One that fails does not hold up the rest. */
async function resumeEach(conversations: PastConversation[], options: { select: boolean }): Promise<number> {
  const open = openConversations();
  const opened: string[] = [];
  for (const conversation of conversations) {
    const { goal } = conversation;
    const place = open.get(keyOf(conversation));
    try {
      print(
        printable(
          place ? `Already open in ${place}: ${goal}` : `Opened in ${resume(conversation, options)}: ${goal}`,
        ),
      );
      if (!place) opened.push(keyOf(conversation));
    } catch (error) {
      console.error(printable(`paneline: cannot resume "${goal}": ${messageOf(error)}`));
      process.exitCode = 1;
    }
  }
  // A run that waits for the lock counts a window as open only once its agent's process is there.
  await waitFor(() => areOpen(opened), START_MS);
  return opened.length;
}

function areOpen(keys: string[]): boolean {
  const open = openConversations();
  return keys.every((key) => open.has(key));
}

function resume(conversation: PastConversation, options: { select: boolean }): string {
  const { cwd } = conversation;
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`its folder, ${abbreviateHome(cwd)}, is gone`);
  return openWindow(cwd, launchCommand(conversation), options);
}

function attachCommand(): string {
  return socketPath() === defaultSocket() ? 'tmux attach' : `tmux -S ${shellQuote(socketPath())} attach`;
}
