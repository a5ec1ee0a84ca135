import { existsSync, rmSync } from 'node:fs';
import { applyUninstall, planUninstall } from '../setup/plan.ts';
import { unloadFromServers } from '../setup/servers.ts';
import { abbreviateHome, appLink, dataDir, stateDir } from '../system/paths.ts';
import { confirm, showChanges } from './confirm.ts';
import { print } from './print.ts';
import type { Input } from './table.ts';

export async function run({ flags }: Input): Promise<void> {
  const changes = planUninstall();
  const folders = [dataDir(), stateDir()];
  const present = folders.filter(existsSync);
  if (changes.length === 0 && present.length === 0) return print('Nothing to undo.');
  showChanges(changes);
  for (const folder of present) print(`Delete ${abbreviateHome(folder)}`);
  if (!flags.yes) await confirm('Make these changes?');

  applyUninstall(changes.filter((change) => !change.readOnly));
  // First, so that the hooks of running agents go quiet and cannot start the service again.
  rmSync(appLink(), { force: true });
  await unloadFromServers();
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
  print('Done. To remove the command too: npm uninstall -g paneline');
}
