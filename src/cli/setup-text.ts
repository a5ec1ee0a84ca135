// What setup says, before and after it makes its changes.
import { AGENTS } from '../hooks/agents.ts';
import type { Settings } from '../settings/table.ts';
import { isInstalled } from '../setup/agent-config.ts';
import { describeModelCalls } from '../setup/model-calls.ts';
import { fileChanges, hasWork, type Proposal } from '../setup/proposal.ts';
import { serverRuns } from '../setup/servers.ts';
import { abbreviateHome, dataDir, environmentDir } from '../system/paths.ts';
import { boundKeys, chooseKeys, describeKeys } from '../tmux/keys.ts';
import { socketOf } from '../tmux/server.ts';
import { byHand, diffs, fileRows, row } from './changes.ts';

const WIDTH = 79;

/** Short enough for one screen, but for the lines that the user has to change by hand. */
export function summary(proposal: Proposal, settings: Settings): string[] {
  const changes = hasWork(proposal)
    ? ['Setup will change these. To see every line, run it with --dry-run.', ...rows(proposal), '']
    : [];
  return [...diffs(byHand(fileChanges(proposal))), ...changes, ...consequences(proposal, settings)];
}

export function inFull(proposal: Proposal, settings: Settings): string[] {
  const { links, variables, servers } = proposal;
  return [
    ...diffs(fileChanges(proposal)),
    ...links.map(([link, target]) => `Link ${abbreviateHome(link)} to ${abbreviateHome(target)}`),
    ...(variables.length > 0
      ? [`Record ${variables.join(', ')} in ${abbreviateHome(environmentDir())}`]
      : []),
    ...servers.map((server) => `Load the bar into the running tmux server at ${socketOf(server)}`),
    ...consequences(proposal, settings),
  ];
}

function rows({
  additions,
  removals,
  alerts,
  routes = [],
  links,
  variables,
  servers,
  isNewChoice,
}: Proposal) {
  const own = [
    links.length > 0 && 'links',
    variables.length > 0 && 'your PATH and folders',
    isNewChoice && 'your choice of agents',
  ].filter(Boolean);
  const running = servers.length > 1 ? `${servers.length} running servers` : 'the running server';
  return [
    ...fileRows(additions),
    ...fileRows(removals, ': take paneline out'),
    ...fileRows(alerts, routes.length > 0 ? `: turn on ${routes.join(', ')}` : ': turn off'),
    ...(servers.length > 0 ? [row('tmux', `load the bar into ${running}`)] : []),
    ...(own.length > 0 ? [row('paneline', `${abbreviateHome(dataDir())}: ${own.join(', ')}`)] : []),
  ];
}

function consequences({ leftOut }: Proposal, settings: Settings): string[] {
  const found = AGENTS.filter(isInstalled);
  const chosen = found.filter(({ name }) => !leftOut.includes(name));
  return [
    found.length > 0
      ? `Agents found: ${found.map(({ label }) => label).join(', ')}`
      : 'No agent found. Run setup again when you have installed one.',
    ...(leftOut.length > 0 ? [`Left out: ${leftOut.join(', ')}. To change that, use --agents.`] : []),
    describeModelCalls(chosen, settings),
  ].flatMap(wrap);
}

export function nextSteps(made: Proposal, settings: Settings): string[] {
  const keys = describeKeys(serverRuns() ? boundKeys() : chooseKeys([], settings));
  const agents = AGENTS.filter(({ name }) => made.additions.some(({ target }) => target.name === name));
  const changed = [...made.additions, ...made.removals].map(({ target }) => target.name);
  const toRestart = AGENTS.filter(({ name, reloadsHooks }) => changed.includes(name) && !reloadsHooks).map(
    ({ name }) => name,
  );
  return [
    serverRuns()
      ? `Done. Keys: ${keys}.`
      : `Done. The bar appears when tmux starts. Keys, where free: ${keys}.`,
    ...(toRestart.length > 0 ? [`Restart these if they are running: ${toRestart.join(', ')}.`] : []),
    ...agents.flatMap(({ afterSetup }) => afterSetup ?? []),
    ...byHand(fileChanges(made)).map(({ target }) => `Still to edit by hand: ${abbreviateHome(target.path)}`),
  ].flatMap(wrap);
}

export function alertsAdvice(settings: Settings): string {
  const routes = settings['alerts.via'];
  return routes.length > 0
    ? `Alerts go by ${routes.join(', ')}. To try them, run: paneline doctor --live`
    : 'Alerts are off. To turn them on, run: paneline setup --alerts auto';
}

// Only on a terminal, so that a script can still search for a whole sentence.
function wrap(text: string): string[] {
  if (!process.stdout.isTTY) return [text];
  const width = Math.min(WIDTH, (process.stdout.columns || WIDTH + 1) - 1) || 1;
  return text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, 'g')) ?? [];
}
