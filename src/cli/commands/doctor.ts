import { checkAlerts, tryAlerts } from '../../doctor/alerts.ts';
import { explainPane } from '../../doctor/explain.ts';
import { checkGitHub } from '../../doctor/github.ts';
import { checkAgents, checkNode } from '../../doctor/installation.ts';
import { checkTmux } from '../../doctor/server.ts';
import { checkSummaries } from '../../doctor/summaries.ts';
import { checkTerminals } from '../../doctor/terminals.ts';
import { AGENTS } from '../../hooks/agents.ts';
import { onePerSocket } from '../../ipc/servers.ts';
import { loadSettings, requireSettings } from '../../settings/load.ts';
import { isLeftOut } from '../../setup/choice.ts';
import { serversToLoad } from '../../setup/servers.ts';
import { type Finding, fault } from '../../text/finding.ts';
import { paint, printable } from '../../text/paint.ts';
import { connect, serversInScope } from '../connect.ts';
import { type Input, UsageError } from '../input.ts';
import { paneId } from '../pane-argument.ts';
import { print } from '../print.ts';

const COLORS = { ok: 'green', note: 'yellow', fault: 'red' } as const;

export async function run({ flags }: Input): Promise<void> {
  if (flags.pane !== undefined) {
    const pane = paneId(flags.pane);
    await connect();
    return print(...explainPane(pane, loadSettings().settings).map(printable));
  }
  if (flags.agent !== undefined && !flags.live) throw new UsageError('--agent goes with --live');
  const findings = flags.live ? await liveFindings(flags.agent) : await allFindings();
  print(...findings.flatMap(describe));
  if (findings.some(({ level }) => level === 'fault')) process.exitCode = 1;
}

async function liveFindings(name: unknown): Promise<Finding[]> {
  const agents = AGENTS.filter((agent) => (name === undefined ? !isLeftOut(agent) : agent.name === name));
  if (name !== undefined && agents.length === 0)
    throw new UsageError(`--agent must be one of ${AGENTS.map((each) => each.name).join(', ')}`);
  const { tryGitHub, tryModel } = await import('../../doctor/live.ts');
  const settings = requireSettings();
  await connect();
  const trials = await Promise.all([tryModel(agents, settings), tryGitHub(settings), tryAlerts(settings)]);
  return [...trials.flat(), ...checkTerminals(settings)];
}

async function allFindings(): Promise<Finding[]> {
  const servers = onePerSocket([...serversInScope(), ...(process.env.TMUX ? [] : serversToLoad())]);
  const ofTmux = await checkTmux(servers);
  // Only a server knows which settings files its agents have.
  const { settings, problem } = loadSettings();
  return [
    ...ofTmux,
    ...checkNode(),
    ...checkAgents(),
    ...(problem
      ? [fault(problem, 'correct it; until then summaries and pull requests are off')]
      : [...checkAlerts(settings), ...checkSummaries(settings), ...(await checkGitHub(settings))]),
  ];
}

function describe({ level, text, fix }: Finding): string[] {
  const advice = fix ? [`       ${level === 'fault' ? 'Fix' : 'To change that'}: ${fix}`] : [];
  return [`${paint(COLORS[level], level.padEnd(5))}  ${printable(text)}`, ...advice];
}
