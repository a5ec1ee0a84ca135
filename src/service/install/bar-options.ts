// Keeps tmux's own options as the layout wants them, while the user and themes keep changing them too.

import { runtimePath } from '../../ipc/runtime-files.ts';
import { BAR_OPTIONS, panelinesBarOptions, ReplacedOptions, usersBarOptions } from '../../render/layout.ts';
import type { Settings } from '../../settings/table.ts';
import { parseJson } from '../../text/json.ts';
import { type Command, sequence } from '../../tmux/client.ts';
import { same } from '../../tmux/format.ts';
import type { OptionValues } from '../../tmux/options.ts';
import { own, ownValue } from '../../tmux/options.ts';
import { readDefaultOptions, readOptions } from '../../tmux/read-options.ts';
import { RENAME_WINDOWS } from '../../tmux/windows.ts';
import { BAR_FINGERPRINT } from './tmux-hooks.ts';

// The record lives in tmux, so that it lasts exactly as long as the options that it is about.
const CHANGES = own('changes');

let stock: OptionValues | undefined;

export function applyLayout(settings: Settings): Command[] {
  stock ??= readDefaultOptions(BAR_OPTIONS, runtimePath('stock'));
  const defaults = stock;
  return changeBarOptions((user) => panelinesBarOptions(user, defaults, settings));
}

export function restoreBarOptions(): Command[] {
  return changeBarOptions((user) => user);
}

function changeBarOptions(plan: (user: OptionValues) => OptionValues): Command[] {
  // Noting what was read sets an option and so redraws, which is waste when nothing is to change.
  if (updatesFor(plan).length === 0) return [];
  const updates = updatesFor(plan, ['set-option', '-gF', own('bar_read'), BAR_FINGERPRINT]);
  // A theme that is still loading may have moved on. Its next change brings the service back here.
  return [['if-shell', '-F', same(BAR_FINGERPRINT, ownValue('bar_read')), sequence(updates)]];
}

function updatesFor(plan: (user: OptionValues) => OptionValues, ...first: Command[]): Command[] {
  const { [CHANGES]: record = '', ...current } = readOptions([CHANGES, ...BAR_OPTIONS], ...first);
  const user = usersBarOptions(current, parseRecord(record));
  const wanted = Object.entries(plan(user));
  const changes = wanted
    .filter(([name, after]) => after !== user[name])
    .map(([name, after]) => [name, { before: user[name], after }]);
  const newRecord = Buffer.from(JSON.stringify(Object.fromEntries(changes))).toString('base64');
  const commands = wanted
    .filter(([name, value]) => value !== current[name])
    .map(([name, value]) => ['set-option', '-g', name, value]);
  if (commands.length === 0 && newRecord === record) return [];
  return [
    ...commands,
    ...RENAME_WINDOWS,
    ['set-option', '-g', CHANGES, newRecord],
    ['set-option', '-gF', own('bar_seen'), BAR_FINGERPRINT],
  ];
}

function parseRecord(base64: string): ReplacedOptions {
  return ReplacedOptions.safeParse(parseJson(Buffer.from(base64, 'base64').toString())).data ?? {};
}
