// The settings that a running Claude Code has read.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { type Config, filesIn, parseConfig, readConfigs, unreadable } from '../../summarize/agent-config.ts';
import { foldersUpFrom, mainCheckoutOf } from '../../system/folders.ts';
import { statFile } from '../../system/read.ts';
import { parseJson } from '../../text/json.ts';
import type { Flag } from '../command-line.ts';
import { claudeConfigDir } from './config.ts';

export interface ClaudeSettings {
  /** The user's and the administrator's, which a one-shot reads too. */
  shared: Config[];
  /** From `--settings`. */
  given: Config[];
  project: Config[];
  /** `.claude.json`, which says who is logged in and which keys the user has approved. */
  state?: Config;
}

const MANAGED_DIR =
  process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';

export function readSettings(flags: Flag[], cwd: string): ClaudeSettings {
  const project = process.env.CLAUDE_PROJECT_DIR || cwd;
  const user = ['settings.json', 'remote-settings.json'].map((name) => join(claudeConfigDir(), name));
  const state = readConfigs([join(process.env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json')], JSON.parse);
  const projectOnly = projectFiles(project).filter((path) => !user.includes(path));
  return {
    shared: [...state, ...readConfigs([...user, ...managedFiles()], JSON.parse)],
    given: flags.filter(({ name }) => name === '--settings').flatMap((flag) => readGiven(flag, project)),
    project: readConfigs(projectOnly, JSON.parse),
    state: state[0],
  };
}

/** Whether a Mac's administrator has set a policy, in a format that only Claude Code itself reads. */
export function hasManagedPreferences(): boolean {
  return ['', basename(homedir())].some((user) =>
    existsSync(join('/Library/Managed Preferences', user, 'com.anthropic.claudecode.plist')),
  );
}

function managedFiles(): string[] {
  const moved = process.env.CLAUDE_CODE_MANAGED_SETTINGS_PATH;
  if (moved && statFile(moved)) return [moved];
  return [MANAGED_DIR, ...(moved ? [moved] : [])].flatMap((folder) => [
    join(folder, 'managed-settings.json'),
    ...filesIn(join(folder, 'managed-settings.d'), /^[^.].*\.json$/),
  ]);
}

// Local settings can be those of the repository's root, or of the checkout that a worktree belongs to.
function projectFiles(project: string): string[] {
  const above = foldersUpFrom(project);
  const folders = [...above, ...above.flatMap((folder) => mainCheckoutOf(folder) ?? [])];
  // Further up, the home's settings.json is another login's user settings.
  const withShared = folders.filter((folder) => folder === project || folder !== homedir());
  return [
    ...withShared.map((folder) => join(folder, '.claude/settings.json')),
    ...folders.map((folder) => join(folder, '.claude/settings.local.json')),
  ];
}

function readGiven({ value, mayBePrompt }: Flag, project: string): Config[] {
  // Words of the prompt can trail a value that came apart.
  const starts = value.split(' ').map((_, index, words) => words.slice(0, index + 1).join(' '));
  if (value.trimStart().startsWith('{')) {
    const json = starts.find((start) => parseJson(start) !== undefined);
    return [parseConfig('--settings', json ?? value, JSON.parse)];
  }
  const file = starts.map((start) => resolve(project, start)).findLast(statFile);
  // These paths would lead to the hook's own descriptors.
  if (file && !/^\/(?:dev|proc)\//.test(file)) return readConfigs([file], JSON.parse);
  if (mayBePrompt && !/\/|\.json/.test(value)) return [];
  throw unreadable('the file that --settings names', 'it is gone, or was a pipe');
}
