import { onServer, serviceRuns } from '../ipc/servers.ts';
import { currentViews, viewsFile } from '../ipc/views.ts';
import type { ViewOnServer } from '../state/view.ts';
import { fileStamp } from '../system/read.ts';
import { type Location, listLocations } from '../tmux/panes.ts';
import { socketOf } from '../tmux/server.ts';

// For a pane that has closed a moment ago.
const NOWHERE = { session: null, window: null, windowName: null };

/** The JSON of `paneline status`. */
export type LocatedView = ViewOnServer & (Location | typeof NOWHERE);

export function viewsOn(server: string): LocatedView[] {
  const socket = socketOf(server);
  return onServer(server, () => {
    const views = currentViews();
    const locations = views.length > 0 ? listLocations() : undefined;
    // In place, since a copy without one field is slow to make. JSON leaves out what is undefined.
    return views.map((view) =>
      Object.assign(view, { checkout: undefined, socket }, locations?.get(view.pane) ?? NOWHERE),
    );
  });
}

/** A value that changes whenever the views may have. */
export function stampOn(server: string): string {
  return onServer(server, () => `${serviceRuns()} ${fileStamp(viewsFile())}`);
}
