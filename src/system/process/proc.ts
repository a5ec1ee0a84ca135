import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { isRunning } from './running.ts';
import type { ProcessTable } from './table.ts';
import { toProcess } from './table.ts';

/** Processes on Linux. */
export const procTable: ProcessTable = {
  readsAreFree: true,
  isRunning,
  read(pid) {
    const stat = read(pid, 'stat');
    // The command's name comes first, in parentheses, and can hold anything.
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return toProcess(pid, [fields[0], fields[1], fields[2], fields[5], fields[19]]);
  },
  argumentsOf: (pid) => read(pid, 'cmdline').split('\0'),
  childrenOf: (pid) => read(pid, `task/${pid}/children`).split(' ').filter(Boolean).map(Number),
  executableOf: (pid) =>
    existsSync(`/proc/${pid}/exe`) ? realpathSync.native(`/proc/${pid}/exe`) : undefined,
  readSoon: (_, use) => use(procTable.read),
};

function read(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}
