import { rmSync } from 'node:fs';
import { post } from '../ipc/post.ts';
import { serviceRuns } from '../ipc/servers.ts';
import { DESKTOP_PROGRAM } from '../service/outputs/notifications.ts';
import { outcomeFile } from '../service/outputs/test-alert.ts';
import type { Settings } from '../settings/table.ts';
import { isOnPath } from '../setup/on-path.ts';
import { readText } from '../system/read.ts';
import { waitFor } from '../system/wait.ts';
import { type Finding, fault, note, ok } from '../text/finding.ts';

type Route = Settings['alerts.via'][number];

const PATIENCE_MS = 8000;
const TURN_ON = 'paneline setup --alerts auto';
const ATTACH = 'attach a terminal to tmux, without -C or -CC, and try again';

const FIXES: Record<Route, string> = {
  terminal: ATTACH,
  bell: ATTACH,
  picker: ATTACH,
  desktop: `see that ${DESKTOP_PROGRAM} works from a new tmux window, or choose another route in alerts.via`,
  command: 'correct alerts.command',
};

export function checkAlerts(settings: Settings): Finding[] {
  const routes = settings['alerts.via'];
  if (routes.length === 0) return [note('Alerts are off', TURN_ON)];
  const findings = [ok(`Alerts go by ${routes.join(', ')}. To send one, run: paneline doctor --live`)];
  if (routes.includes('desktop') && !isOnPath(DESKTOP_PROGRAM))
    findings.push(note(`Alerts by desktop need ${DESKTOP_PROGRAM}, which is not on PATH`, 'install it'));
  if (routes.includes('command') && !settings['alerts.command'])
    findings.push(note('Alerts by command do nothing while alerts.command is empty', 'set it'));
  return findings;
}

/** The service sends it, so that it goes the whole way of a real one. */
export async function tryAlerts(settings: Settings): Promise<Finding[]> {
  const routes = [...new Set(settings['alerts.via'])];
  if (routes.length === 0) return [note('Alerts are off, so no test alert was sent', TURN_ON)];
  if (!serviceRuns())
    return [note('paneline runs in no tmux server, so no test alert was sent', 'run this inside tmux')];
  for (const route of routes) rmSync(outcomeFile(route), { force: true });
  post({ type: 'testAlert' });
  await waitFor(() => routes.every(outcomeOf), PATIENCE_MS);
  return routes.map(describeOutcome);
}

function outcomeOf(route: Route): string | undefined {
  return readText(outcomeFile(route))?.trim();
}

function describeOutcome(route: Route): Finding {
  const outcome = outcomeOf(route);
  const alert = `The test alert by ${route}`;
  if (outcome === '0') return ok(`${alert} was sent`);
  if (!outcome) return note(`${alert} has not finished after ${PATIENCE_MS / 1000} seconds`);
  if (!/^\d+$/.test(outcome)) return note(`${alert} was not sent: ${outcome}`, FIXES[route]);
  const meaning = outcome === '127' ? ', which means that a program was not found' : '';
  return fault(`${alert} ended with exit status ${outcome}${meaning}`, FIXES[route]);
}
