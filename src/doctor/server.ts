import { selectServer } from '../ipc/servers.ts';
import { hasBadge } from '../render/tabs.ts';
import { loadSettings } from '../settings/load.ts';
import { isLoaded, serverRuns } from '../setup/servers.ts';
import { type Finding, fault, note, ok } from '../text/finding.ts';
import { findTmux, INSTALL_TMUX } from '../tmux/installed.ts';
import { boundKeys, describeKeys } from '../tmux/keys.ts';
import { readOptions } from '../tmux/read-options.ts';
import { socketOf, socketProblem } from '../tmux/server.ts';
import { checkService } from './service.ts';
import { checkFocusEvents, checkTerminals } from './terminals.ts';

export async function checkTmux(servers: string[]): Promise<Finding[]> {
  const { version, problem } = findTmux();
  if (problem) return [fault(problem, INSTALL_TMUX)];
  const findings = [ok(version)];
  for (const server of servers) {
    selectServer(server);
    if (servers.length > 1) findings.push(note(`The server at ${socketOf(server)}:`));
    findings.push(...(await checkServer()));
  }
  return servers.length > 0 ? findings : [...findings, NO_SERVER];
}

const NO_SERVER = note('No tmux server is running, so the bar and the service were not checked');

async function checkServer(): Promise<Finding[]> {
  const problem = socketProblem();
  if (problem) return [fault(problem, 'start tmux with -L NAME, or with -S and the whole path')];
  if (!serverRuns()) return [NO_SERVER];
  const service = await checkService();
  // Each server has its own list of settings files, from its agents' variables.
  const { settings } = loadSettings();
  return [...checkBar(), ...checkFocusEvents(), ...checkTerminals(settings), ...service];
}

function checkBar(): Finding[] {
  const options = readOptions([
    'window-status-format',
    'window-status-current-format',
    'status-format',
    'status',
  ]);
  const badged =
    hasBadge(options['window-status-format'] ?? '') &&
    hasBadge(options['window-status-current-format'] ?? '');
  if (!isLoaded()) {
    const byHand = badged || options['status-format']?.includes('paneline');
    return [
      byHand
        ? ok('The bar is wired by hand')
        : fault('The bar is not loaded in this tmux server', 'paneline setup'),
    ];
  }
  return [
    badged
      ? ok('Both tab formats have the badge')
      : fault('A tab format has no badge', 'reload tmux.conf, or add #{E:@paneline_badge} to it'),
    ...(options.status === 'off' ? [note('The status line is off', 'tmux set -g status on')] : []),
    ok(`Keys: ${describeKeys(boundKeys())}`),
  ];
}
