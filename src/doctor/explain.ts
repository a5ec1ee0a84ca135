import { screenRulesOf } from '../hooks/screen-rules.ts';
import { changeLog, describeChange } from '../ipc/logs.ts';
import { serviceRuns } from '../ipc/servers.ts';
import { currentPanes, readSnapshot } from '../ipc/snapshot.ts';
import { contextText } from '../render/segments.ts';
import { summariesAreOn } from '../settings/exclusion.ts';
import type { Settings } from '../settings/table.ts';
import { visibleDialog } from '../signals/dialog.ts';
import { matchPatterns } from '../signals/rules.ts';
import type { Activity } from '../state/activity.ts';
import { goalOf, titleOf } from '../state/line.ts';
import type { Pane } from '../state/pane.ts';
import type { Evidence } from '../state/states.ts';
import { viewOf } from '../state/view-of.ts';
import { readLedger } from '../summarize/budget.ts';
import { loadChoice } from '../summarize/saved-choice.ts';
import { clean } from '../text/clean.ts';
import { formatClock } from '../text/display.ts';
import { capturePanes } from '../tmux/capture.ts';
import { listPanes, listPlaces } from '../tmux/panes.ts';
import { checkSessionFile } from './service.ts';
import { checkRoute } from './summaries.ts';
import { checkUnheard } from './unheard.ts';

const SOURCES: Record<Evidence, string> = {
  hooks: "the agent's hooks",
  signal: 'a signal or an escape sequence',
  files: 'its session file and transcript, since no hook has come from it',
  screen: 'its title or screen, since no hook has come from it',
};

const TURNS: Record<Activity['turn'], string> = {
  none: 'none is running, and nothing is unseen',
  running: 'running',
  stopped: 'it stopped with no word of finishing, as after Esc',
  ended: 'ended, and not yet seen',
  seen: 'ended, and seen',
  held: 'ended, with work that it started still going on',
  failed: 'failed',
};

/** Why a pane shows what it shows. */
export function explainPane(id: string, settings: Settings): string[] {
  const place = listPanes().find((each) => each.id === id);
  if (!place) throw new Error(`there is no pane ${id}. For a list, run: tmux list-panes -a`);
  const panes = currentPanes().filter((each) => each.id === id);
  const changes = changeLog
    .read()
    .filter((change) => change.pane === id)
    .slice(-8);
  return [
    `${id} (${listPlaces().get(id)}), running ${place.command}`,
    ...panes.flatMap((pane, index) => [...(index > 0 ? [''] : []), ...explainAgent(pane, settings)]),
    ...(panes.length === 0 ? explainAbsence() : []),
    ...(changes.length > 0 ? ['', 'Recent changes:', ...changes.map(describeChange)] : []),
  ];
}

function explainAgent(pane: Pane, settings: Settings): string[] {
  const { activity, facts } = pane;
  const view = viewOf(pane);
  const { liveStatus, tasks, loops } = activity;
  const [unheard] = checkUnheard(pane);
  const rows = {
    State: `${view.state} since ${formatClock(pane.since)}${view.detail ? `: ${view.detail}` : ''}`,
    Badge: view.badge === view.state ? '' : 'question, because the last reply asks you something',
    Agent: `${pane.agent}, pid ${pane.pid}${activity.suspended ? ', suspended' : ''}${pane.hasEnded ? ', ended' : ''}`,
    Place: pane.isBehind ? 'behind another conversation or a list' : '',
    'Rests on': SOURCES[pane.evidence],
    Hooks: unheard && `${unheard.text}\n${' '.repeat(12)}To change that: ${unheard.fix}`,
    Screen: pane.isBehind || pane.hasEnded ? '' : explainScreen(pane, settings),
    Turn: TURNS[activity.turn],
    Live: liveStatus
      ? `its session file, title or screen has said "${liveStatus.says}" since ${formatClock(liveStatus.at)}`
      : checkSessionFile(pane)[0]?.text,
    Pending:
      tasks.length + loops.length > 0 ? `${tasks.length} background tasks, ${loops.length} wake-ups` : '',
    Summary: summarySource(pane, settings),
    ...explainModel(pane, settings),
    Branch: view.branch ? `${view.branch}, in ${facts.cwd}` : `none in ${facts.cwd ?? 'an unknown folder'}`,
    Context: contextText(view).replace(' ctx', '') || 'not reported',
  };
  return Object.entries(rows).flatMap(([name, text]) =>
    text ? `  ${name.padEnd(10)}${text}`.split('\n') : [],
  );
}

function explainScreen({ id, agent }: Pane, settings: Settings): string {
  const lines = capturePanes([id]).get(id)?.lines ?? [];
  const rules = screenRulesOf(agent, settings);
  const { dialog, isBusy } = matchPatterns(rules, lines);
  const shaped = dialog ? undefined : visibleDialog(lines);
  const findings = [
    dialog && `the ${dialog.kind} pattern ${rules[dialog.kind]?.source} matches`,
    shaped && `it ends in the shape of a dialog (${shaped.shape}): ${clean(shaped.detail ?? '', 80)}`,
    rules.busy && `the busy pattern ${rules.busy.source} ${isBusy ? 'matches' : 'does not match'}`,
  ];
  return [dialog || shaped ? '' : 'no dialog is seen', ...findings].filter(Boolean).join('; ');
}

function summarySource({ facts }: Pane, settings: Settings): string {
  if (!summariesAreOn(settings, facts)) return 'off, by the settings';
  const { topic } = facts;
  if (topic.goal && !topic.goalIsOld) return `by the model: ${topic.goal}`;
  if (!goalOf(topic)) return 'nothing said yet';
  return `made without a model, from the ${titleOf(topic) ? "conversation's name" : 'prompt'}`;
}

function explainModel(
  { id, agent, conversation, facts }: Pane,
  settings: Settings,
): { Model?: string; Fix?: string } {
  const { doubt, route = '' } = loadChoice(agent, conversation);
  if (!summariesAreOn(settings, facts) || settings['summary.backend'] === 'none') return {};
  if (doubt) return { Model: `none is asked: ${doubt.reason}`, Fix: doubt.fix };
  const health = readLedger().routes[route];
  const finding = health && checkRoute(health, [id]);
  return { Model: finding?.text, Fix: finding?.fix };
}

function explainAbsence(): string[] {
  if (!serviceRuns()) return ['  No badge, because the service is not running. Run: paneline doctor'];
  const unmatchedHooks = (readSnapshot()?.unmatchedHooks ?? []).map(
    ({ agent, pid, reason }) => `  A hook of ${agent} (pid ${pid ?? '?'}) was set aside: ${reason}`,
  );
  return [
    '  No badge: no hook or signal has come from it, and no known agent is in its foreground.',
    ...unmatchedHooks,
  ];
}
