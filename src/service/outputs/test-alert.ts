// The alert that `doctor --live` asks for, and the files by which doctor learns how each route went.
import { runtimePath } from '../../ipc/runtime-files.ts';
import { newPane } from '../../state/pane.ts';
import type { View } from '../../state/view.ts';
import { viewOf } from '../../state/view-of.ts';

/** Holds a line with 0 for an alert that went out, with a command's exit status, or with what else went wrong. */
export const outcomeFile = (route: string): string => runtimePath('alerts', `test-${route}`);

/** It has every field of a real one, since the user's own command may read any. */
export function testAlert(now: number): View & { place: string; request: string } {
  const nowhere = { id: '%0', key: '%0', pid: 0, panePid: 0, started: '' };
  const pane = newPane({ ...nowhere, agent: 'paneline', evidence: 'signal' }, now);
  const made = { state: 'done', badge: 'done', goal: 'A test alert' } as const;
  return { ...viewOf(pane), ...made, place: 'doctor', request: 'This is how an agent will call you' };
}
