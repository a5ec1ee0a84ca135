import stringWidth from 'string-width';
import { shortIds } from '../recent/ids.ts';
import { requireSettings } from '../settings/load.ts';
import { abbreviateHome } from '../system/paths.ts';
import { formatAge } from '../text/display.ts';
import { paint, printable } from '../text/paint.ts';

/** The JSON of `paneline recent`. */
export interface ListedConversation {
  id: string;
  agent: string;
  goal: string;
  cwd: string;
  branch: string | null;
  /** ISO 8601. */
  lastActive: string;
  open: boolean;
  /** It was live when the last server ended. */
  wasLive: boolean;
}

/** For each conversation a row of columns, and then its goal, as `status` has them. */
export function recentText(listed: ListedConversation[], now: number): string {
  if (listed.length === 0)
    return `No past conversations.${requireSettings()['summary.enabled'] ? '' : ' None is kept while summary.enabled is false.'}`;
  const short = shortIds(listed.map(({ id }) => id));
  const rows = listed.map(({ id, agent, cwd, branch, lastActive, open, wasLive }) =>
    [
      short.get(id) ?? id,
      formatAge(now - Date.parse(lastActive)),
      agent,
      abbreviateHome(cwd),
      branch ?? '',
      open ? '(open)' : wasLive ? '(was live)' : '',
    ].map(printable),
  );
  return aligned(rows)
    .map((row, index) => `${row}\n    ${paint('bold', printable(listed[index]?.goal ?? ''))}`)
    .join('\n');
}

function aligned(rows: string[][]): string[] {
  const widths = (rows[0] ?? []).map((_, column) =>
    Math.max(...rows.map((row) => stringWidth(row[column] ?? ''))),
  );
  const pad = (cell: string, column: number) => cell + ' '.repeat((widths[column] ?? 0) - stringWidth(cell));
  return rows.map((row) => row.map(pad).filter(Boolean).join('  ').trimEnd());
}
