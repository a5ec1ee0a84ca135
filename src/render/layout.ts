// Works out what tmux's own options must be for each layout, starting from the user's values.

import * as z from 'zod/mini';
import type { Settings } from '../settings/table.ts';
import { expand, isSet, when } from '../tmux/format.ts';
import type { OptionValues, OwnOption } from '../tmux/options.ts';
import { fragment, own } from '../tmux/options.ts';
import { addBadge, addLabel, hasBadge, removeBadge } from './tabs.ts';

const MAX_ROWS = 5;
const ROWS = Array.from({ length: MAX_ROWS }, (_, index) => `status-format[${index}]`);
const TABS = ['window-status-format', 'window-status-current-format'];
const WINDOW_NAME = 'automatic-rename-format';
const STOCK_SIGNS = [
  'status',
  'status-format[0]',
  ...TABS,
  'status-left',
  'status-right',
  'status-style',
  'status-bg',
  'status-fg',
  'status-justify',
];

/** The tmux options that make up the bar. */
export const BAR_OPTIONS = [
  ...new Set([...STOCK_SIGNS, ...ROWS, 'pane-border-status', 'pane-border-format', WINDOW_NAME]),
];

/** What paneline replaced, and with what, by option. */
export const ReplacedOptions = z.record(z.string(), z.object({ before: z.string(), after: z.string() }));
export type ReplacedOptions = z.infer<typeof ReplacedOptions>;

const AFTER_TABS = '#[nolist align=right';

/** The bar options as they would be without paneline. An option that was set again since is the user's as it stands. */
export function usersBarOptions(current: OptionValues, changes: ReplacedOptions): OptionValues {
  const isOurs = (option: string) => current[option] === changes[option]?.after;
  // Whoever took over one of our rows also needs the row count that shows it.
  const rowTaken = ROWS.slice(1).some((row) => changes[row] && !isOurs(row));
  const options = { ...current };
  for (const [option, { before }] of Object.entries(changes)) {
    if (isOurs(option) && !(option === 'status' && rowTaken)) options[option] = before;
    else if (TABS.includes(option)) options[option] = removeBadge(current[option] ?? '');
  }
  return options;
}

export function panelinesBarOptions(
  user: OptionValues,
  stock: OptionValues,
  settings: Settings,
): OptionValues {
  const tabs = TABS.map((option) => [option, user[option] ?? ''] as const).filter(
    ([, format]) => !hasBadge(format),
  );
  return {
    ...user,
    ...Object.fromEntries(tabs.map(([option, format]) => [option, addBadge(format)])),
    ...(settings['tabs.labels'] && { [WINDOW_NAME]: addLabel(user[WINDOW_NAME] ?? '') }),
    ...rowsFor(user, stock, settings),
    ...(settings['bar.borders'] && borders(user)),
  };
}

function rowsFor(user: OptionValues, stock: OptionValues, settings: Settings): OptionValues {
  const layout = settings['bar.layout'];
  const isHandWired = ROWS.some((row) =>
    /paneline\S* render|@paneline_(?:summary|goal)/.test(user[row] ?? ''),
  );
  if (layout === 'badges' || user.status === 'off' || (layout === 'auto' && isHandWired)) return {};
  const isStock = STOCK_SIGNS.every((option) => user[option] === stock[option]);
  const wantsSplit = layout === 'split' || (layout === 'auto' && isStock);
  return (wantsSplit && split(user)) || append(user, settings['bar.rows']);
}

// tmux's own first row is edited rather than rewritten, so that tabs look and click as in each version.
function split(user: OptionValues): OptionValues | undefined {
  const row = user['status-format[0]'] ?? '';
  if (user.status !== 'on' || user['status-justify'] !== 'left' || !row.includes(AFTER_TABS))
    return undefined;
  return {
    status: '2',
    'status-format[0]': row.replace(AFTER_TABS, `#[nolist]${expand(own('split_head'))}${AFTER_TABS}`),
    'status-format[1]': expand(own('split_row')),
  };
}

function append(user: OptionValues, wanted: number): OptionValues {
  const used = user.status === 'on' ? 1 : Number(user.status);
  if (used >= MAX_ROWS) return {};
  const added: OwnOption[] = wanted === 2 && used + 2 <= MAX_ROWS ? ['upper_row', 'lower_row'] : ['only_row'];
  const rows = added.map((name, index) => [`status-format[${used + index}]`, expand(own(name))]);
  return { status: `${used + added.length}`, ...Object.fromEntries(rows) };
}

function borders(user: OptionValues): OptionValues {
  const [glyph, goal] = [expand(fragment('glyph')), expand(fragment('goal'))];
  const usersFormat = user['pane-border-format'] ?? '';
  const ours = when(isSet(goal), ` ${when(glyph, `${glyph} `)}${goal} `);
  if (user['pane-border-status'] === 'off')
    return { 'pane-border-status': 'top', 'pane-border-format': ours };
  return usersFormat.includes(fragment('goal')) ? {} : { 'pane-border-format': usersFormat + ours };
}
