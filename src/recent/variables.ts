// The variables that lead an agent to its config and its conversations.
import { resolve } from 'node:path';
import type { Adapter } from '../hooks/adapter.ts';
import type { Pane } from '../state/pane.ts';
import { physicalPath } from '../system/folders.ts';
import { processes } from '../system/process/processes.ts';

export function folderVariables({ configVariable, resume }: Adapter): string[] {
  return [configVariable ?? [], resume?.folderVariables ?? []].flat();
}

/**
 * Those that a running agent needs to find its conversation again. None is added for the default folder, since
 * an agent may look for other files elsewhere once the variable is set at all.
 */
export function variablesOf(agent: Adapter, pane: Pane, cwd: string): Record<string, string> {
  const all = processes.foldersOf(pane.pid, ['HOME', ...folderVariables(agent)]);
  const { HOME, ...variables } = all;
  const { configVariable } = agent;
  if (!configVariable || configVariable in variables) return variables;
  const folder = configDirByTranscript(agent, pane) ?? resolve(cwd, agent.configDir(all));
  const isDefault = physicalPath(folder) === physicalPath(agent.configDir({}));
  return isDefault ? variables : { ...variables, [configVariable]: folder };
}

// For an agent whose own variables cannot be read, as when it is wired by hand.
function configDirByTranscript(
  agent: Adapter,
  { conversation = '', facts: { transcript } }: Pane,
): string | undefined {
  return transcript && agent.ownsTranscript?.(transcript, conversation)
    ? agent.sessionFiles?.configDirOf(transcript)
    : undefined;
}
