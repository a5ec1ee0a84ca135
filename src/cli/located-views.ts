import { runtimePath } from '../ipc/runtime-files.ts';
import { onServer, serviceRuns } from '../ipc/servers.ts';
import type { ListedView, ViewOnServer } from '../state/view.ts';
import { fileStamp, readJson } from '../system/read.ts';
import { type Location, listLocations } from '../tmux/panes.ts';
import { socketOf } from '../tmux/server.ts';

// For a pane that has closed a moment ago.
const NOWHERE = { session: null, window: null, windowName: null };

/** The JSON of `paneline status`. */
export type LocatedView = ViewOnServer & (Location | typeof NOWHERE);

export function viewsOn(server: string): LocatedView[] {
  const socket = socketOf(server);
  return onServer(server, () => {
    const views = uncheckedViews();
    const locations = views.length > 0 ? listLocations() : undefined;
    return views.map(({ checkout, ...view }) =>
      Object.assign(view, { socket }, locations?.get(view.pane) ?? NOWHERE),
    );
  });
}

/** A value that changes whenever the views may have. */
export function stampOn(server: string): string {
  return onServer(server, () => `${serviceRuns()} ${fileStamp(runtimePath('views.json'))}`);
}

// The schema would cost a third of a Node start, and the service replaces this file whole.
function uncheckedViews(): ListedView[] {
  const views = serviceRuns() && readJson(runtimePath('views.json'));
  return Array.isArray(views) && views.every((view) => typeof view?.pane === 'string') ? views : [];
}
