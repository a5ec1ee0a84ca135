import { existsSync } from 'node:fs';
import { findAgent } from '../hooks/agents.ts';
import { hasBadge } from '../render/tabs.ts';
import { faultLog } from '../service/history.ts';
import { livePanes, readSnapshot, serviceRuns } from '../service/snapshot.ts';
import { isLoaded, serverRuns } from '../setup/servers.ts';
import type { Pane } from '../state/pane.ts';
import { formatClock } from '../text/display.ts';
import { findTmux, INSTALL_TMUX } from '../tmux/installed.ts';
import { boundKeys, describeKeys } from '../tmux/keys.ts';
import { readOptions } from '../tmux/look.ts';
import { livePath } from '../tmux/server.ts';
import { type Finding, fault, note, ok } from './finding.ts';

export function checkTmux(): Finding[] {
  const { version, problem } = findTmux();
  if (problem) return [fault(problem, INSTALL_TMUX)];
  if (!serverRuns())
    return [ok(version), note('No tmux server is running, so the bar and the service were not checked')];
  return [ok(version), ...checkBar(), ...checkService()];
}

function checkBar(): Finding[] {
  const look = readOptions([
    'window-status-format',
    'window-status-current-format',
    'status-format',
    'status',
  ]);
  const badged =
    hasBadge(look['window-status-format'] ?? '') && hasBadge(look['window-status-current-format'] ?? '');
  if (!isLoaded()) {
    const byHand = badged || look['status-format']?.includes('paneline');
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
    ...(look.status === 'off' ? [note('The status line is off', 'tmux set -g status on')] : []),
    ok(`Keys: ${describeKeys(boundKeys())}`),
  ];
}

function checkService(): Finding[] {
  const last = faultLog.read().at(-1);
  const lastFault = last
    ? [note(`The service's last error, at ${formatClock(Date.parse(last.time))}: ${last.message}`)]
    : [];
  if (!serviceRuns()) {
    if (!isLoaded() && !existsSync(livePath())) return [note('The service has not been needed yet')];
    return [
      fault(
        'The service is not running',
        `paneline setup, and check that ${livePath()} is yours and its disk has room`,
      ),
      ...lastFault,
    ];
  }
  const strays = (readSnapshot()?.strays ?? []).map(({ agent, pid, cwd, reason }) =>
    note(`No pane shows ${agent} (pid ${pid ?? '?'}, in ${cwd || '?'}): ${reason}`),
  );
  return [
    ok(`The service is running, with ${livePanes().length} agents`),
    ...lastFault,
    ...livePanes().flatMap(checkSessionFile),
    ...strays,
  ];
}

export function checkSessionFile({ id, agent, pid, facts }: Pane): Finding[] {
  const path = facts.transcript && findAgent(agent)?.sessionFile?.path(facts.transcript, pid);
  if (!path || existsSync(path)) return [];
  return [
    note(
      `${id} has no session file at ${path}, so Esc before any output, and an older client's approvals, show late`,
    ),
  ];
}
