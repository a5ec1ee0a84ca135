// What `status` and the picker show. The snapshot holds it too, but takes several times as long to read.

import type { ListedView } from '../state/view.ts';
import { readJson } from '../system/read.ts';
import { runtimePath } from './runtime-files.ts';
import { serviceRuns } from './servers.ts';

export const viewsFile = (): string => runtimePath('views.json');

/** The views, or none while no service keeps them true. */
export function currentViews(): ListedView[] {
  const views = serviceRuns() && readJson(viewsFile());
  // A schema would cost half of a Node start with 200 agents, and the service replaces this file whole.
  return Array.isArray(views) && views.every((view) => typeof view?.pane === 'string') ? views : [];
}
