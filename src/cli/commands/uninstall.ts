import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { removeLeftovers } from '../../ipc/servers.ts';
import { settingsFiles } from '../../settings/files.ts';
import { applyUninstall, removeIfEmpty } from '../../setup/apply.ts';
import { forgetVariables } from '../../setup/environment.ts';
import { presentLinks } from '../../setup/links.ts';
import { type FileChange, planUninstall } from '../../setup/plan.ts';
import { readRecord, recordFile } from '../../setup/record.ts';
import { unloadFromServers } from '../../setup/servers.ts';
import { isSameFile } from '../../setup/user-file.ts';
import { abbreviateHome, appLink, dataDir, environmentDir, stateDir } from '../../system/paths.ts';
import { byHand, diffs, fileRows, showNewObstacles } from '../changes.ts';
import { ask, requireYes } from '../confirm.ts';
import type { Input } from '../input.ts';
import { print } from '../print.ts';

export async function run({ flags }: Input): Promise<void> {
  const shown = planUninstall(readRecord());
  const links = presentLinks();
  const ours = [...links, ...[stateDir(), environmentDir(), recordFile()].filter(existsSync)];
  if (shown.length === 0 && ours.length === 0) return print('Nothing to undo.');
  for (const line of flags['dry-run'] ? diffs(shown) : summary(shown)) print(line);
  const kept = shown.some(({ obstacle }) => obstacle) ? recordFile() : undefined;
  for (const path of ours) if (path !== kept) print(`Delete ${abbreviateHome(path)}`);
  if (flags['dry-run']) return print('Dry run: nothing was changed.');
  if (!flags.yes) requireYes(await ask('Make these changes?'));

  // An agent may have saved its settings while the question was open.
  const changes = planUninstall(readRecord());
  showNewObstacles(shown, changes);
  applyUninstall(changes);
  // First, so that the hooks of running agents go quiet and cannot start the service again.
  if (links.includes(appLink())) rmSync(appLink(), { force: true });
  await unloadFromServers();
  for (const link of links) rmSync(link, { force: true });
  removeLeftovers();
  removeState();
  forgetVariables();
  requireAllBack(changes);
  rmSync(recordFile(), { force: true });
  removeIfEmpty(dataDir());
  print('Done. To remove the command too: npm uninstall -g paneline');
}

function summary(changes: FileChange[]): string[] {
  const rows = fileRows(changes);
  const heading = 'Uninstall will take paneline out of these. To see every line, use --dry-run.';
  return [...diffs(byHand(changes)), ...(rows.length > 0 ? [heading, ...rows] : [])];
}

// The XDG variables can make this the folder of the record or of the settings too.
function removeState(): void {
  const folder = stateDir();
  if (!existsSync(folder)) return;
  const paths = readdirSync(folder).map((name) => join(folder, name));
  const kept = [recordFile(), ...settingsFiles()];
  const isKept = (path: string) => kept.some((file) => isSameFile(path, file));
  for (const path of paths) if (!isKept(path)) rmSync(path, { recursive: true, force: true });
  removeIfEmpty(folder);
}

function requireAllBack(changes: FileChange[]): void {
  const left = changes.flatMap(({ target, obstacle }) => (obstacle ? `${target.path} ${obstacle}` : []));
  if (left.length === 0) return;
  const originals = existsSync(recordFile()) ? ` The originals stay in ${recordFile()}.` : '';
  throw new Error(
    `not finished: ${left.join(', and ')}. Change that, or edit by hand as shown, and run uninstall again.${originals}`,
  );
}
