import { spawnSync } from 'node:child_process';
import { readText } from '../read.ts';
import { HAS_PROC } from './processes.ts';

/**
 * The names of the variables that a process started with, leaving out empty ones. Undefined when they cannot
 * be read. No value leaves this file: one may be a credential that the process keeps from its children.
 */
export function variableNamesOf(pid: number, hasProc = HAS_PROC): string[] | undefined {
  const entries = hasProc ? readText(`/proc/${pid}/environ`)?.split('\0') : entriesByPs(pid);
  const names = entries?.flatMap((entry) => entry.match(/^(\w+)=./s)?.[1] ?? []);
  // A system that hides an environment shows it as empty.
  return names?.length ? names : undefined;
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
