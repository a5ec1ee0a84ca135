import { basename } from 'node:path';
import { contextText, prText, spendText, summaryText } from '../render/segments.ts';
import type { Settings } from '../settings/table.ts';
import { needsUser } from '../state/states.ts';
import { requestOf, type View } from '../state/view.ts';
import { formatAge } from '../text/display.ts';
import { paint, printable } from '../text/paint.ts';
import { placeOf } from '../tmux/panes.ts';
import type { LocatedView } from './located-views.ts';

const GAP = '  ';
const BELOW = '\n    ';

/** For each agent a row of columns, then what it asks for and its summary. */
export function statusText(views: LocatedView[], settings: Settings): string {
  if (views.length === 0) return 'No agents.';
  const hasSeveralServers = views.some(({ socket }) => socket !== views[0]?.socket);
  const now = Date.now();
  const columns = [
    views.map(({ pane }) => pane),
    views.map(({ state }) => state),
    views.map(({ since }) => formatAge(now - Date.parse(since))),
    views.map(({ agent }) => agent),
    views.map(({ evidence }) => `by ${evidence}`),
  ].map(padded);
  const entries = views.map((view, index) => {
    const facts = [
      hasSeveralServers && `[${printable(basename(view.socket))}]`,
      view.session !== null && placeOf(view),
      view.branch && printable(view.branch),
      prText(view, settings),
      contextText(view),
      spendText(view),
    ];
    const head = [...columns.map((cells) => cells[index]), ...facts.filter(Boolean)].join(GAP);
    return (needsUser(view.state) ? paint('bold', head) : head) + linesBelow(view, now);
  });
  return entries.join('\n');
}

function padded(cells: string[]): string[] {
  const width = Math.max(...cells.map((cell) => cell.length));
  return cells.map((cell) => cell.padEnd(width));
}

function linesBelow(view: View, now: number): string {
  const request = view.state === 'done' ? '' : requestOf(view, now);
  const summary = summaryText(view);
  return (request && BELOW + request) + (summary && summary !== request ? BELOW + summary : '');
}
