import { AGENTS } from '../../hooks/agents.ts';
import { selectServer } from '../../ipc/servers.ts';
import { fileThatSets, loadSettings, requireSettings } from '../../settings/load.ts';
import type { Settings } from '../../settings/table.ts';
import { isInstalled } from '../../setup/agent-config.ts';
import { applyAlerts, planAlerts, suitableRoutes } from '../../setup/alerts.ts';
import { applyLeavingOut, applySetup } from '../../setup/apply.ts';
import { leftOutBy } from '../../setup/choice.ts';
import { recordVariables } from '../../setup/environment.ts';
import { makeLinks } from '../../setup/links.ts';
import { fileChanges, hasWork, type Proposal, propose } from '../../setup/proposal.ts';
import { readLeftOut } from '../../setup/record.ts';
import { loadIntoServer, serversToLoad } from '../../setup/servers.ts';
import { closest, didYouMean } from '../../text/closest.ts';
import { requireTmux } from '../../tmux/installed.ts';
import { socketProblem } from '../../tmux/server.ts';
import { showNewObstacles } from '../changes.ts';
import { AGENT_CHOICE, ALERT_CHOICE, type Values } from '../command.ts';
import { ask, isNo, isYes, requireYes } from '../confirm.ts';
import { type Input, UsageError } from '../input.ts';
import { print } from '../print.ts';
import { alertsAdvice, inFull, nextSteps, summary } from '../setup-text.ts';
import { splitList, wordsOf } from '../values.ts';

const QUESTION = 'Make these changes?';
const HOW_TO_CHOOSE = 'To set up only some agents, answer with their names, as listed on the left.';

export async function run({ flags }: Input): Promise<void> {
  const chosen = listIn('agents', flags.agents, AGENT_CHOICE);
  const routes = listIn('alerts', flags.alerts, ALERT_CHOICE)?.flatMap(routesFor);
  requireTmux();
  const settings = requireSettings();
  // An unusable record stops setup before it asks or changes anything.
  const first = propose({ leftOut: chosen ? choose(chosen) : readLeftOut(), routes });
  print(...(flags['dry-run'] ? inFull : summary)(first, settings));
  if (!hasWork(first)) {
    const verdict = fileChanges(first).length > 0 ? 'Nothing else to change.' : 'Nothing to change.';
    return print(alertsAdvice(settings), verdict);
  }
  if (flags['dry-run']) return print('Dry run: nothing was changed.');

  const agreed = flags.yes ? first : await agree(first, settings);
  const made = apply(agreed);
  const mayOffer = !flags.yes && process.stdin.isTTY && !routes && !fileThatSets('alerts.via');
  // Loading selects a server, after which this process seems to run inside it.
  const offered = mayOffer ? suitableRoutes() : undefined;
  await loadIntoServers();
  print('', ...nextSteps(made, settings));
  if (offered) await offerAlerts(offered);
  print(alertsAdvice(loadSettings().settings));
}

function listIn(flag: string, given: unknown, values: Values): string[] | undefined {
  if (typeof given !== 'string') return undefined;
  const [words, known] = [splitList(withNames(given)), wordsOf(values)];
  const unknown = words.length > 0 ? words.find((word) => !known.includes(word)) : given;
  if (unknown !== undefined) throw new UsageError(`--${flag} takes ${known.join(', ')}; not "${unknown}"`);
  if (words.length > 1 && words.includes('none')) throw new UsageError(`--${flag} takes none only by itself`);
  return words;
}

// Setup prints labels as well as names, so a user may answer with either.
function withNames(list: string): string {
  return AGENTS.reduce(
    (text, { label, name }) => text.replace(new RegExp(label.replaceAll(' ', '[ -]'), 'gi'), name),
    list.toLowerCase(),
  );
}

function routesFor(word: string): string[] {
  if (word === 'none') return [];
  return word === 'auto' ? suitableRoutes() : [word];
}

function choose(names: string[]): string[] {
  for (const agent of AGENTS)
    if (names.includes(agent.name) && !isInstalled(agent))
      print(`${agent.label} is not installed. Run setup again when it is.`);
  return leftOutBy(names);
}

/** Throws unless the user agrees. At a terminal they can first choose agents, and then see what that changes. */
async function agree(proposal: Proposal, settings: Settings): Promise<Proposal> {
  const canChoose = process.stdin.isTTY;
  if (canChoose && AGENTS.some(isInstalled)) print(HOW_TO_CHOOSE);
  const answer = await ask(QUESTION);
  if (!canChoose || isYes(answer) || isNo(answer)) {
    requireYes(answer);
    return proposal;
  }
  const [names, known] = [splitList(withNames(answer)), wordsOf(AGENT_CHOICE)];
  const unknown = names.length > 0 ? names.find((name) => !known.includes(name)) : answer;
  if (unknown !== undefined) {
    print(`There is no agent "${unknown}"${didYouMean(closest(unknown, known))}.`);
    return agree(proposal, settings);
  }
  const revised = propose({ ...proposal, leftOut: choose(names) });
  print('', ...summary(revised, settings));
  return agree(revised, settings);
}

function apply(agreed: Proposal): Proposal {
  // An agent may have saved its settings while the question was open.
  const made = propose(agreed);
  showNewObstacles(fileChanges(agreed), fileChanges(made));
  makeLinks(made.links);
  recordVariables();
  if (made.isNewChoice || made.removals.length > 0) applyLeavingOut(made.removals, made.leftOut);
  applySetup(made.additions);
  applyAlerts(made.alerts);
  return made;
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

async function offerAlerts(routes: string[]): Promise<void> {
  if (!isYes(await ask(`Turn on alerts, by ${routes.join(' and ')}, for agents that wait out of view?`)))
    return;
  const changes = planAlerts(routes);
  showNewObstacles([], changes);
  applyAlerts(changes);
}
