// Keeps tmux's own options as the layout wants them, while the user and themes keep changing them too.

import { type Changes, LOOK_OPTIONS, panelinesLook, usersLook } from '../../render/layout.ts';
import type { Values } from '../../render/values.ts';
import type { Settings } from '../../settings/table.ts';
import { parseJson } from '../../text/json.ts';
import { type Command, sequence } from '../../tmux/client.ts';
import { same } from '../../tmux/format.ts';
import { own, ownValue } from '../../tmux/options.ts';
import { readOptions, readStockLook } from '../../tmux/read-options.ts';
import { LOOK } from './tmux-hooks.ts';

// The record lives in tmux, so that it lasts exactly as long as the options that it is about.
const CHANGES = own('changes');

let stock: Values | undefined;

export function restyle(settings: Settings): Command[] {
  stock ??= readStockLook();
  const stockLook = stock;
  return changeLook((user) => panelinesLook(user, stockLook, settings));
}

export function restoreLook(): Command[] {
  return changeLook((user) => user);
}

function changeLook(plan: (user: Values) => Values): Command[] {
  // Noting the look that was read sets an option and so redraws, which is waste when nothing is to change.
  if (updatesFor(plan).length === 0) return [];
  const updates = updatesFor(plan, ['set-option', '-gF', own('look_read'), LOOK]);
  // A theme that is still loading may have moved on. Its next change brings the service back here.
  return [['if-shell', '-F', same(LOOK, ownValue('look_read')), sequence(updates)]];
}

function updatesFor(plan: (user: Values) => Values, ...first: Command[]): Command[] {
  const { [CHANGES]: record = '', ...current } = readOptions([CHANGES, ...LOOK_OPTIONS], ...first);
  const user = usersLook(current, (parseJson(Buffer.from(record, 'base64').toString()) ?? {}) as Changes);
  const wanted = Object.entries(plan(user));
  const changes = wanted
    .filter(([name, after]) => after !== user[name])
    .map(([name, after]) => [name, { before: user[name], after }]);
  const newRecord = Buffer.from(JSON.stringify(Object.fromEntries(changes))).toString('base64');
  const commands = wanted
    .filter(([name, value]) => value !== current[name])
    .map(([name, value]) => ['set-option', '-g', name, value]);
  if (commands.length === 0 && newRecord === record) return [];
  return [...commands, ['set-option', '-g', CHANGES, newRecord], ['set-option', '-gF', own('look'), LOOK]];
}
