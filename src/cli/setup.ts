import { AGENTS, findAgent } from '../hooks/agents.ts';
import { requireSettings } from '../settings/load.ts';
import type { Settings } from '../settings/table.ts';
import { isInstalled } from '../setup/agent-config.ts';
import { applySetup } from '../setup/apply.ts';
import { makeLinks, outdatedLinks } from '../setup/links.ts';
import { type Change, planSetup } from '../setup/plan.ts';
import { readRecord } from '../setup/record.ts';
import { isLoaded, loadIntoServer, serverRuns } from '../setup/servers.ts';
import { abbreviateHome } from '../system/paths.ts';
import { requireTmux } from '../tmux/installed.ts';
import { boundKeys, chooseKeys, describeKeys } from '../tmux/keys.ts';
import { confirm, showChanges, showNewObstacles } from './confirm.ts';
import { print } from './print.ts';
import type { Input } from './table.ts';

export async function run({ flags }: Input): Promise<void> {
  requireTmux();
  const settings = requireSettings();
  // An unusable record stops setup before it asks or changes anything.
  readRecord();
  const shown = planSetup();
  const links = outdatedLinks();
  const mustLoad = serverRuns() && !isLoaded();

  showChanges(shown);
  for (const [link, target] of links) print(`Link ${abbreviateHome(link)} to ${abbreviateHome(target)}`);
  if (mustLoad) print('Load the bar into the running tmux server');
  const found = AGENTS.filter(isInstalled).map(({ label }) => label);
  print(
    found.length > 0
      ? `Agents found: ${found.join(', ')}`
      : 'No agent found. Run setup again when you have installed one.',
  );
  if (shown.every(({ obstacle }) => obstacle) && links.length === 0 && !mustLoad)
    return print(shown.length > 0 ? 'Nothing else to change.' : 'Nothing to change.');
  if (flags['dry-run']) return print('Dry run: nothing was changed.');
  if (!flags.yes) await confirm('Make these changes?');

  // An agent may have saved its settings while the question was open.
  const changes = planSetup(shown.map(({ target }) => target));
  showNewObstacles(shown, changes);
  makeLinks(links);
  applySetup(changes);
  if (serverRuns() && !(await loadIntoServer()))
    throw new Error('the files are set up, but the bar did not load. Run: paneline doctor');
  print('', ...nextSteps(changes, settings));
}

function nextSteps(changes: Change[], settings: Settings): string[] {
  const byHand = changes
    .filter((change) => change.obstacle)
    .map(({ target }) => `Still to edit by hand: ${abbreviateHome(target.path)}`);
  const keys = describeKeys(serverRuns() ? boundKeys() : chooseKeys([], settings));
  return [
    serverRuns()
      ? `Done. Keys: ${keys}.`
      : `Done. The bar appears when tmux starts. Keys, where free: ${keys}.`,
    'A running Claude Code shows up with its next prompt. Restart other agents.',
    ...changes.flatMap(({ target }) => findAgent(target.name)?.afterSetup ?? []),
    ...byHand,
  ];
}
