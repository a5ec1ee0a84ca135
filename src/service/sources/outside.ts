import type { Files } from '../../system/files.ts';
import type { ProcessTable } from '../../system/process/table.ts';
import type { Screen } from '../../tmux/capture.ts';
import type { Appearance, TmuxPane } from '../../tmux/panes.ts';
import type { Rounds } from '../../tmux/poll.ts';

/** All that the sources can see or do beyond the store. Tests give them a made-up one. */
export interface Outside {
  now(): number;
  serverPid: number;
  listPanes(): TmuxPane[];
  captureScreens(ids: string[]): Map<string, Screen>;
  pollScreens(ids: string[], rounds: Rounds, onRound: (screens: Map<string, Screen>) => void): Promise<void>;
  pollAppearances(rounds: Rounds, onRound: (panes: Map<string, Appearance>) => void): Promise<void>;
  /** Has its output read for escape sequences while that process runs, unless it has a pipe already. */
  watchPane(id: string, pid: number): void;
  selectPane(id: string): void;
  processes: ProcessTable;
  files: Files;
  reportError(error: unknown): void;
}

/** One pane's bad data must not keep the others from being read. */
export function attempt<Result>({ reportError }: Outside, work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    reportError(error);
    return undefined;
  }
}
