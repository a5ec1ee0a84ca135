import { AGENTS, findAgent } from '../../hooks/agents.ts';
import { onServer, selectServer } from '../../ipc/servers.ts';
import { requireSettings } from '../../settings/load.ts';
import type { Settings } from '../../settings/table.ts';
import { isInstalled } from '../../setup/agent-config.ts';
import { applySetup } from '../../setup/apply.ts';
import { outdatedVariables, recordVariables } from '../../setup/environment.ts';
import { makeLinks, outdatedLinks } from '../../setup/links.ts';
import { type FileChange, planSetup, targetsToKeepWired } from '../../setup/plan.ts';
import { readRecord } from '../../setup/record.ts';
import { isLoaded, loadIntoServer, serverRuns, serversToLoad } from '../../setup/servers.ts';
import { abbreviateHome, environmentDir } from '../../system/paths.ts';
import { requireTmux } from '../../tmux/installed.ts';
import { boundKeys, chooseKeys, describeKeys } from '../../tmux/keys.ts';
import { socketOf, socketProblem } from '../../tmux/server.ts';
import { confirm, showChanges, showNewObstacles } from '../confirm.ts';
import type { Input } from '../input.ts';
import { print } from '../print.ts';

export async function run({ flags }: Input): Promise<void> {
  requireTmux();
  const settings = requireSettings();
  // An unusable record stops setup before it asks or changes anything.
  const shown = planSetup(targetsToKeepWired(readRecord()));
  const links = outdatedLinks();
  const variables = outdatedVariables();
  const unloaded = serversToLoad().filter((server) => !onServer(server, isLoaded));

  showChanges(shown);
  for (const [link, target] of links) print(`Link ${abbreviateHome(link)} to ${abbreviateHome(target)}`);
  if (variables.length > 0) print(`Record ${variables.join(', ')} in ${abbreviateHome(environmentDir())}`);
  for (const server of unloaded) print(`Load the bar into the running tmux server at ${socketOf(server)}`);
  const found = AGENTS.filter(isInstalled).map(({ label }) => label);
  print(
    found.length > 0
      ? `Agents found: ${found.join(', ')}`
      : 'No agent found. Run setup again when you have installed one.',
  );
  if (shown.every(({ obstacle }) => obstacle) && [...links, ...variables, ...unloaded].length === 0)
    return print(shown.length > 0 ? 'Nothing else to change.' : 'Nothing to change.');
  if (flags['dry-run']) return print('Dry run: nothing was changed.');
  if (!flags.yes) await confirm('Make these changes?');

  // An agent may have saved its settings while the question was open.
  const changes = planSetup(shown.map(({ target }) => target));
  showNewObstacles(shown, changes);
  makeLinks(links);
  recordVariables();
  applySetup(changes);
  await loadIntoServers();
  print('', ...nextSteps(changes, settings));
}

// The first server goes last, so that the keys that setup names are its keys.
async function loadIntoServers(): Promise<void> {
  const failure = 'the files are set up, but the bar did not load';
  if (socketProblem()) throw new Error(`${failure}: ${socketProblem()}`);
  for (const server of serversToLoad().reverse()) {
    selectServer(server);
    if (!(await loadIntoServer())) throw new Error(`${failure}. Run: paneline doctor`);
  }
}

function nextSteps(changes: FileChange[], settings: Settings): string[] {
  const byHand = changes
    .filter((change) => change.obstacle)
    .map(({ target }) => `Still to edit by hand: ${abbreviateHome(target.path)}`);
  const reloading = AGENTS.filter(({ reloadsHooks }) => reloadsHooks).map(({ label }) => label);
  const keys = describeKeys(serverRuns() ? boundKeys() : chooseKeys([], settings));
  return [
    serverRuns()
      ? `Done. Keys: ${keys}.`
      : `Done. The bar appears when tmux starts. Keys, where free: ${keys}.`,
    `A running ${reloading.join(' or ')} takes up its hooks by itself. Restart other agents.`,
    ...changes.flatMap(({ target }) => findAgent(target.name)?.afterSetup ?? []),
    ...byHand,
  ];
}
