// What commands need from their surroundings, with the error for when it is not there.
import { existsSync } from 'node:fs';
import { serviceRuns, snapshotFile } from '../service/snapshot.ts';
import { tryTmux } from '../tmux/client.ts';
import { UsageError } from './table.ts';

export function currentPane(): string {
  const { TMUX, TMUX_PANE } = process.env;
  if (!TMUX || !TMUX_PANE) throw new Error('this works only inside a tmux pane');
  return TMUX_PANE;
}

/** A bare number is taken as a pane id too, since `%` is easy to leave out. */
export function paneId(word: unknown): string {
  if (!/^%?\d+$/.test(`${word}`)) throw new UsageError(`expected a pane id such as %3, not "${word}"`);
  return `%${`${word}`.replace('%', '')}`;
}

/** Starts the service again if it has died, so that a command does not report that there are no agents. */
export async function reviveService(): Promise<void> {
  if (serviceRuns() || !existsSync(snapshotFile()) || tryTmux(['list-sessions']) === undefined) return;
  const [{ post }, { waitFor }, { fileStamp }] = await Promise.all([
    import('../inbox/post.ts'),
    import('../system/wait.ts'),
    import('../system/read.ts'),
  ]);
  const stale = fileStamp(snapshotFile());
  post('tmux', 'wake');
  await waitFor(() => serviceRuns() && fileStamp(snapshotFile()) !== stale, 3000);
}
