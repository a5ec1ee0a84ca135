import { join } from 'node:path';
import { foldersUpFrom } from '../../system/folders.ts';
import { readText } from '../../system/read.ts';
import { claudeConfigDir } from './config.ts';

const RUNS_SHELL = /!`|^```!/m;
const FRONT_MATTER = /^---\r?\n[\s\S]*?\n---\r?\n/;

/** The text of a command that runs a shell as it expands. Its expansion would hold what that printed. */
export function templateWithShell(prompt: string, cwd = '/'): string | undefined {
  const name = prompt.match(/^\/([\w:-]+)/)?.[1]?.replaceAll(':', '/');
  const folders = [...foldersUpFrom(cwd).map((folder) => join(folder, '.claude')), claudeConfigDir()];
  return folders
    .flatMap((folder) => [
      join(folder, 'commands', `${name}.md`),
      join(folder, 'skills', `${name}`, 'SKILL.md'),
    ])
    .flatMap((path) => readText(path) ?? [])
    .find((text) => RUNS_SHELL.test(text))
    ?.replace(FRONT_MATTER, '');
}
