// The variables that a process started with. Only those that name folders leave this file with their values:
// another may be a credential that the process keeps from its children.
import { spawnSync } from 'node:child_process';
import { readText } from '../read.ts';
import { HAS_PROC } from './running.ts';

/** Leaves out empty ones. Undefined when they cannot be read. */
export function variableNamesOf(pid: number, hasProc = HAS_PROC): string[] | undefined {
  const names = variablesOf(pid, hasProc).map(([name]) => name);
  // A system that hides an environment shows it as empty.
  return names.length > 0 ? names : undefined;
}

export function foldersAmong(pid: number, names: string[], hasProc: boolean): Record<string, string> {
  return Object.fromEntries(variablesOf(pid, hasProc).filter(([name]) => names.includes(name)));
}

function variablesOf(pid: number, hasProc: boolean): [name: string, value: string][] {
  const entries = hasProc ? readText(`/proc/${pid}/environ`)?.split('\0') : entriesByPs(pid);
  return (entries ?? []).flatMap((entry) => {
    const [, name, value] = entry.match(/^(\w+)=(.+)/s) ?? [];
    return name && value ? [[name, value] as [string, string]] : [];
  });
}

// ps prints the environment right after the arguments, which can look like variables too.
function entriesByPs(pid: number): string[] | undefined {
  const command = ps(pid, []);
  const whole = ps(pid, [process.platform === 'darwin' ? '-E' : 'e']);
  return command && whole.startsWith(command) ? whole.slice(command.length).split(/ (?=\w+=)/) : undefined;
}

function ps(pid: number, options: string[]): string {
  const { stdout, status } = spawnSync('ps', [...options, '-ww', '-o', 'args=', '-p', `${pid}`], {
    encoding: 'utf8',
    env: { PATH: `${process.env.PATH}:/bin:/usr/bin`, LC_ALL: 'C' },
    maxBuffer: 16 << 20,
    timeout: 5000,
  });
  return status === 0 ? stdout.trim() : '';
}
