import { explainPane } from '../../doctor/explain.ts';
import { checkGitHub } from '../../doctor/github.ts';
import { checkAgents, checkNode } from '../../doctor/installation.ts';
import { checkTmux } from '../../doctor/server.ts';
import { checkSummaries } from '../../doctor/summaries.ts';
import { onePerSocket } from '../../ipc/servers.ts';
import { loadSettings } from '../../settings/load.ts';
import { serversToLoad } from '../../setup/servers.ts';
import { type Finding, fault } from '../../text/finding.ts';
import { paint, printable } from '../../text/paint.ts';
import { connect, serversInScope } from '../connect.ts';
import type { Input } from '../input.ts';
import { paneId } from '../pane-argument.ts';
import { print } from '../print.ts';

const COLORS = { ok: 'green', note: 'yellow', fault: 'red' } as const;

export async function run({ flags }: Input): Promise<void> {
  if (flags.pane !== undefined) {
    const pane = paneId(flags.pane);
    await connect();
    return print(...explainPane(pane, loadSettings().settings).map(printable));
  }
  const servers = onePerSocket([...serversInScope(), ...(process.env.TMUX ? [] : serversToLoad())]);
  const ofTmux = await checkTmux(servers);
  const { settings, problem } = loadSettings();
  const findings = [
    ...ofTmux,
    ...checkNode(),
    ...checkAgents(),
    ...(problem
      ? [fault(problem, 'correct it; until then summaries and pull requests are off')]
      : [...checkSummaries(settings), ...(await checkGitHub(settings))]),
  ];
  print(...findings.flatMap(describe));
  if (findings.some(({ level }) => level === 'fault')) process.exitCode = 1;
}

function describe({ level, text, fix }: Finding): string[] {
  const advice = fix ? [`       ${level === 'fault' ? 'Fix' : 'To change that'}: ${fix}`] : [];
  return [`${paint(COLORS[level], level.padEnd(5))}  ${printable(text)}`, ...advice];
}
