import { existsSync, lstatSync, mkdtempSync, rmdirSync } from 'node:fs';
import { join } from 'node:path';
import { findAgent } from '../hooks/agents.ts';
import { currentPanes } from '../ipc/snapshot.ts';
import { summariesAreOn } from '../settings/exclusion.ts';
import type { Settings } from '../settings/table.ts';
import { keepsFailing, type RouteHealth, readLedger } from '../summarize/budget.ts';
import { summariesDir } from '../summarize/saved.ts';
import { loadChoice } from '../summarize/saved-choice.ts';
import { foldersUpFrom } from '../system/folders.ts';
import { abbreviateHome, expandHome } from '../system/paths.ts';
import { formatClock, messageOf } from '../text/display.ts';
import { type Finding, fault, note, ok } from '../text/finding.ts';

const labelOf = (agent: string) => findAgent(agent)?.label ?? agent;

export function checkSummaries(settings: Settings): Finding[] {
  if (!settings['summary.enabled']) return [note('Summaries are off')];
  if (settings['summary.backend'] === 'none') return [note('Summaries are made without a model')];
  const { calls, tokens, routes } = readLedger();
  const cap = settings['summary.daily_calls'];
  const usage = `Summaries today: ${calls} of ${cap} calls, ${tokens} tokens (back end: ${settings['summary.backend']})`;
  return [
    calls < cap ? ok(usage) : note(usage, 'raise summary.daily_calls'),
    ...checkFolder(),
    ...checkRoutes(routes, settings),
    ...settings['summary.exclude'].map(checkExclusion),
  ];
}

function checkRoutes(routes: Record<string, RouteHealth>, settings: Settings): Finding[] {
  const choices = currentPanes()
    .filter(({ facts }) => summariesAreOn(settings, facts))
    .map(({ id, agent, conversation }) => ({ id, agent, ...loadChoice(agent, conversation) }));
  const used = Object.entries(routes).map(([route, health]) => {
    const panes = choices.filter((choice) => choice.route === route);
    return checkRoute(
      health,
      panes.map(({ id }) => id),
    );
  });
  const doubted = choices.flatMap(({ id, agent, doubt }) =>
    doubt ? note(`No model is asked for ${labelOf(agent)} in ${id}: ${doubt.reason}`, doubt.fix) : [],
  );
  return [...new Map(used.map((finding) => [finding.text, finding])).values(), ...doubted];
}

/** A route that no pane uses any more, such as a key that has been replaced, fails nothing. */
export function checkRoute(health: RouteHealth, panes: string[]): Finding {
  const text = `${labelOf(health.agent)} summaries use ${health.backend}`;
  if (!health.error) return ok(text);
  const where = panes.length > 0 ? ` in ${panes.join(', ')}` : '';
  const failed = `${text}${where}, whose last call failed at ${formatClock(health.at)}: ${health.error}`;
  const willLast = keepsFailing(health) || /^40[134]\b|log ?in/i.test(health.error);
  return willLast && panes.length > 0
    ? fault(failed, "check the agent's login, or set summary.model or summary.backend")
    : note(failed);
}

// Only a write proves it. The folder itself is not made, since paneline may have been uninstalled.
function checkFolder(): Finding[] {
  try {
    const nearest = foldersUpFrom(summariesDir()).find((path) => lstatSync(path, { throwIfNoEntry: false }));
    rmdirSync(mkdtempSync(join(nearest ?? '/', '.paneline-')));
    return [];
  } catch (error) {
    const folder = abbreviateHome(summariesDir());
    return [
      fault(
        `Summaries cannot be saved in ${folder}, so no model is asked: ${messageOf(error)}`,
        'make it a folder that you can write to, on a disk with room',
      ),
    ];
  }
}

function checkExclusion(folder: string): Finding {
  return existsSync(expandHome(folder))
    ? ok(`Summaries are off in ${folder}`)
    : note(`summary.exclude names ${folder}, which does not exist`);
}
