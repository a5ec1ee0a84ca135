import { existsSync } from 'node:fs';
import { makeLinks, outdatedLinks } from '../../setup/links.ts';
import { loadIntoServer } from '../../setup/servers.ts';
import { requireTmux } from '../../tmux/installed.ts';

/** Run by paneline.tmux. Links that setup made to another copy of paneline stay. */
export async function run(): Promise<void> {
  requireTmux();
  makeLinks(outdatedLinks().filter(([link]) => !existsSync(link)));
  if (!(await loadIntoServer())) throw new Error('the service did not start');
}
