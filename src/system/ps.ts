import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { toProcess } from './process-fields.ts';
import type { ProcessTable } from './processes.ts';

const COLUMNS = ['pid', 'state', 'ppid', 'pgid', 'tpgid', 'lstart', 'args'];
// In the C locale, lstart is five words.
const WORDS_BEFORE_ARGUMENTS = 9;

/** Processes on systems without /proc, such as macOS. Arguments that hold spaces come apart. */
export const psTable: ProcessTable = {
  read: (pid) => toProcess(pid, listing().get(pid)?.slice(0, WORDS_BEFORE_ARGUMENTS) ?? []),
  argumentsOf: (pid) => listing().get(pid)?.slice(WORDS_BEFORE_ARGUMENTS) ?? [],
  childrenOf: (pid) =>
    [...listing()].flatMap(([child, [, parent]]) => (Number(parent) === pid ? [child] : [])),
  executableOf(pid) {
    const [executable = ''] = psTable.argumentsOf(pid);
    return executable.startsWith('/') && existsSync(executable) ? executable : undefined;
  },
};

let cached: Map<number, string[]> | undefined;

// One listing serves all the questions of one turn of the event loop.
function listing(): Map<number, string[]> {
  if (cached) return cached;
  const { stdout } = spawnSync('ps', ['-A', '-ww', ...COLUMNS.flatMap((column) => ['-o', `${column}=`])], {
    encoding: 'utf8',
    env: { PATH: process.env.PATH, LC_ALL: 'C' },
    maxBuffer: 64 << 20,
    timeout: 5000,
  });
  if (!stdout) throw new Error('ps listed no processes');
  const rows = stdout
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/));
  cached = new Map(rows.map(([pid, ...words]) => [Number(pid), words]));
  setImmediate(() => {
    cached = undefined;
  });
  return cached;
}
