// Turns on alerts, by an edit to the user's own settings.
import { join } from 'node:path';
import { identify } from '../service/outputs/known-terminals.ts';
import { DESKTOP_PROGRAM } from '../service/outputs/notifications.ts';
import { fileThatSets } from '../settings/load.ts';
import { configHome } from '../system/paths.ts';
import { listTerminals } from '../tmux/terminals.ts';
import { withRoutes } from './alert-setting.ts';
import { isOnPath } from './on-path.ts';
import { type FileChange, planSetup } from './plan.ts';
import { changeUserFile } from './user-file.ts';

export function planAlerts(routes: string[]): FileChange[] {
  const path = fileThatSets('alerts.via') ?? join(configHome(), 'paneline', 'config.toml');
  const wire = (text: string) => withRoutes(text, routes);
  return planSetup([{ name: 'alerts', path, encoding: 'utf8', wire, unwire: (text) => text }]);
}

/** The record does not get this change, since settings outlast an uninstall. */
export function applyAlerts(changes: FileChange[]): void {
  for (const { target, from, to, obstacle } of changes) if (!obstacle) changeUserFile(target, from, to);
}

/** The routes most likely to reach the user where they sit now. */
export function suitableRoutes(): string[] {
  const known = terminalsInUse().map(identify);
  if (known.length > 0 && known.every((each) => each?.osc && !each.needs)) return ['terminal'];
  if (hasDesktop()) return ['desktop'];
  return known.length > 0 && known.every((each) => each && !each.osc) ? ['bell'] : ['terminal', 'bell'];
}

function terminalsInUse() {
  const { TMUX, TERM = '', TERM_PROGRAM = '' } = process.env;
  if (!TMUX) return [{ term: TERM, type: TERM_PROGRAM }];
  return listTerminals().filter(({ isControlMode }) => !isControlMode);
}

// Over SSH, the desktop of this machine is not the one that the user looks at.
function hasDesktop(): boolean {
  const { SSH_CONNECTION, DISPLAY, WAYLAND_DISPLAY } = process.env;
  const hasScreen = process.platform === 'darwin' || Boolean(DISPLAY || WAYLAND_DISPLAY);
  return hasScreen && !SSH_CONNECTION && isOnPath(DESKTOP_PROGRAM);
}
