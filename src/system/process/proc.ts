import { readFileSync, realpathSync } from 'node:fs';
import { namesIn } from '../read.ts';
import { foldersAmong } from './environment.ts';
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
  // Each thread lists the children that it has started.
  childrenOf: (pid) =>
    namesIn(`/proc/${pid}/task`).flatMap((thread) =>
      read(pid, `task/${thread}/children`).split(' ').filter(Boolean).map(Number),
    ),
  executableOf(pid) {
    try {
      return realpathSync.native(`/proc/${pid}/exe`);
    } catch {
      return undefined;
    }
  },
  ownPidOf: (pid) => Number(read(pid, 'status').match(/^NSpid:.*\s(\d+)$/m)?.[1] ?? pid),
  foldersOf: (pid, names) => foldersAmong(pid, names, true),
  // The last field is the newest pid, or 0 where /proc is only imitated.
  lastStart: () => read('', 'loadavg').match(/ ([1-9]\d*)$/m)?.[1],
  readSoon: (_, use) => use(procTable.read),
};

function read(pid: number | '', file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}
