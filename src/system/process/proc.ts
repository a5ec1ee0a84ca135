import { closeSync, openSync, readFileSync, readSync, realpathSync } from 'node:fs';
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

// These files have no size, for which readFileSync would allocate 64 kB twice.
const buffer = Buffer.allocUnsafe(64 << 10);

function read(pid: number | '', name: string): string {
  let file: number | undefined;
  try {
    file = openSync(`/proc/${pid}/${name}`, 'r');
    const length = readSync(file, buffer);
    return length < buffer.length
      ? buffer.toString('utf8', 0, length)
      : `${Buffer.concat([buffer, readFileSync(file)])}`;
  } catch {
    return '';
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
