// What a process is, by its command line.
import { basename, resolve } from 'node:path';
import type { ProcessTable } from '../system/process/table.ts';
import type { Adapter } from './adapter.ts';
import { AGENTS, findAgent } from './agents.ts';
import { INTERPRETER, SHELL } from './command-line.ts';

const TAKES_VALUE = /^(?:-[rWX]|--(?:require|import|loader|env-file))$/;

/** The program that a process runs: its executable, or the script of an interpreter. Never an argument. */
export function programOf([executable = '', ...args]: string[]): string {
  // npm replaces its arguments with one title, such as "npm exec @openai/codex".
  if (executable.startsWith('npm ')) return 'npm';
  const path = (INTERPRETER.test(basename(executable)) && scriptAmong(args)) || executable;
  const owner = AGENTS.find(({ process }) => process?.package && path.includes(`/${process.package}/`));
  if (owner && path !== executable) return owner.name;
  // An installer may keep each version as NAME/versions/NUMBER, and Nix puts a wrapper in a program's place.
  const file = basename(path.replace(/\/versions\/\d[^/]*(?:\/index\.js)?$/, ''));
  const name = file.replace(/^\.|-wrapped$|\.(?:exe|[cm]?js|py)$/g, '');
  return AGENTS.find(({ process }) => process?.aliases?.includes(name))?.name ?? name;
}

/** Like `programOf`, but it also knows an agent that was started by a link of another name. */
export function programAt(processes: ProcessTable, pid: number): string {
  const args = processes.argumentsOf(pid);
  const name = programOf(args);
  if (findAgent(name) || INTERPRETER.test(basename(args[0] ?? ''))) return name;
  return findAgent(programOf([processes.executableOf(pid) ?? '']))?.name ?? name;
}

export function isShell([executable = '']: string[]): boolean {
  return SHELL.test(basename(executable));
}

export function configDirOf(agent: Adapter, processes: ProcessTable, pid: number, cwd = '/'): string {
  return resolve(cwd, agent.configDir(processes.foldersOf(pid, ['HOME', agent.configVariable ?? ''])));
}

function scriptAmong(args: string[]): string | undefined {
  const index = args.findIndex((arg, at) => !arg.startsWith('-') && !TAKES_VALUE.test(args[at - 1] ?? ''));
  // After these comes code, not a script.
  return /^(?:-\w*[ce]|--eval)$/.test(args[index - 1] ?? '') ? undefined : args[index];
}
