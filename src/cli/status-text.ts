import { basename } from 'node:path';
import { contextText, prText, spendText, summaryText } from '../render/segments.ts';
import type { Settings } from '../settings/table.ts';
import { needsUser } from '../state/states.ts';
import { requestOf } from '../state/view.ts';
import { formatAge } from '../text/display.ts';
import { paint, printable } from '../text/paint.ts';
import { placeOf } from '../tmux/panes.ts';
import type { LocatedView } from './located-views.ts';

/** For each agent a row of columns, then what it asks for and its summary. */
export function statusText(views: LocatedView[], settings: Settings): string {
  if (views.length === 0) return 'No agents.';
  const sockets = new Set(views.map(({ socket }) => socket));
  const now = Date.now();
  const fixed = views.map((view) => [
    view.pane,
    view.state,
    formatAge(now - Date.parse(view.since)),
    view.agent,
    `by ${view.evidence}`,
  ]);
  const widths = (fixed[0] ?? []).map((_, column) =>
    Math.max(...fixed.map((row) => row[column]?.length ?? 0)),
  );
  const entries = views.map((view, index) => {
    const columns = fixed[index]?.map((cell, column) => cell.padEnd(widths[column] ?? 0)) ?? [];
    const facts = [
      sockets.size > 1 && `[${printable(basename(view.socket))}]`,
      view.session !== null && placeOf(view),
      printable(view.branch ?? ''),
      prText(view, settings),
      contextText(view),
      spendText(view),
    ];
    const head = [...columns, ...facts].filter(Boolean).join('  ');
    const below = new Set(
      [view.state === 'done' ? '' : requestOf(view, now), summaryText(view)].filter(Boolean),
    );
    return [needsUser(view.state) ? paint('bold', head) : head, ...below].join('\n    ');
  });
  return entries.join('\n');
}
