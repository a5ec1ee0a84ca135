import { lstatSync, rmSync } from 'node:fs';
import { applyUninstall, planUninstall, removeIfEmpty } from '../setup/plan.ts';
import { recordFile } from '../setup/record.ts';
import { unloadFromServers } from '../setup/servers.ts';
import { abbreviateHome, appLink, dataDir, nodeLink, stateDir } from '../system/paths.ts';
import { confirm, showChanges } from './confirm.ts';
import { print } from './print.ts';
import type { Input } from './table.ts';

export async function run({ flags }: Input): Promise<void> {
  const changes = planUninstall();
  // The data folder is also a natural place for a clone, so only what setup put there goes.
  const ours = [appLink(), nodeLink(), recordFile(), stateDir()];
  const present = ours.filter((path) => lstatSync(path, { throwIfNoEntry: false }));
  if (changes.length === 0 && present.length === 0) return print('Nothing to undo.');
  showChanges(changes);
  for (const path of present) print(`Delete ${abbreviateHome(path)}`);
  if (!flags.yes) await confirm('Make these changes?');

  applyUninstall(changes.filter((change) => !change.readOnly));
  // First, so that the hooks of running agents go quiet and cannot start the service again.
  rmSync(appLink(), { force: true });
  await unloadFromServers();
  for (const path of ours) rmSync(path, { recursive: true, force: true });
  removeIfEmpty(dataDir());
  print('Done. To remove the command too: npm uninstall -g paneline');
}
