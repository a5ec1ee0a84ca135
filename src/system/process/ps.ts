import { execFile, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { statFile } from '../read.ts';
import { foldersAmong } from './environment.ts';
import { isRunning } from './running.ts';
import type { ProcessTable } from './table.ts';
import { toProcess } from './table.ts';

const COLUMNS = ['pid', 'state', 'ppid', 'pgid', 'tpgid', 'lstart', 'args'];
// In the C locale, lstart is five words.
const WORDS_BEFORE_ARGUMENTS = 9;
const MOST_SPACES_IN_A_PATH = 6;

/** By pid, the words of its row. A process that is known to be gone has none. */
type Rows = Map<number, string[]>;

/** Processes on systems without /proc, such as macOS. Arguments that hold spaces come apart. */
export const psTable: ProcessTable = {
  readsAreFree: false,
  isRunning,
  read: (pid) => processIn(rowOf(pid), pid),
  argumentsOf: (pid) => withWholePaths(rowOf(pid).slice(WORDS_BEFORE_ARGUMENTS)),
  childrenOf: (pid) =>
    [...allRows()].flatMap(([child, [, parent]]) => (Number(parent) === pid ? [child] : [])),
  executableOf(pid) {
    const [executable = ''] = psTable.argumentsOf(pid);
    return executable.startsWith('/') && existsSync(executable) ? executable : undefined;
  },
  ownPidOf: (pid) => pid,
  foldersOf: (pid, names) => foldersAmong(pid, names, false),
  lastStart: () => undefined,
  readSoon(pids, use, onError) {
    if (pids.length === 0) return;
    execFile('ps', argumentsFor(pids), options(), (error, stdout, stderr) => {
      if (error && hasFailed(error.code, stderr)) return onError(error);
      const rows = parse(stdout);
      use((pid) => processIn(rows.get(pid) ?? [], pid));
    });
  },
};

function processIn(row: string[], pid: number) {
  return toProcess(pid, row.slice(0, WORDS_BEFORE_ARGUMENTS));
}

// What is read serves all the questions of one turn of the event loop.
let known: { rows: Rows; isComplete: boolean } | undefined;

function remembered(): NonNullable<typeof known> {
  if (known) return known;
  known = { rows: new Map(), isComplete: false };
  setImmediate(() => {
    known = undefined;
  });
  return known;
}

function rowOf(pid: number): string[] {
  const { rows, isComplete } = remembered();
  if (!isComplete && pid > 0 && !rows.has(pid)) rows.set(pid, runPs([pid]).get(pid) ?? []);
  return rows.get(pid) ?? [];
}

function allRows(): Rows {
  const memory = remembered();
  if (!memory.isComplete) Object.assign(memory, { rows: runPs(), isComplete: true });
  return memory.rows;
}

function runPs(pids?: number[]): Rows {
  const { error, status, stdout, stderr } = spawnSync('ps', argumentsFor(pids), options());
  if (error || hasFailed(status, stderr)) throw new Error(`cannot run ps: ${error?.message ?? stderr}`);
  return parse(stdout);
}

// ps also exits with 1, but in silence, when it has none of the processes to list.
function hasFailed(status: unknown, stderr: string): boolean {
  return status !== 0 && (status !== 1 || stderr !== '');
}

function argumentsFor(pids?: number[]): string[] {
  // Without -x, Apple's ps looks up the terminal of every other process. With it, procps would list them.
  const chosen = pids && [...(process.platform === 'darwin' ? ['-x'] : []), '-p', pids.join()];
  return [...(chosen ?? ['-A']), '-ww', ...COLUMNS.flatMap((column) => ['-o', `${column}=`])];
}

function options() {
  // A start time in the local zone would change when the user travels, and pass for another process's.
  const env = { PATH: process.env.PATH, LC_ALL: 'C', TZ: 'UTC0' };
  return { env, encoding: 'utf8', maxBuffer: 64 << 20, timeout: 5000 } as const;
}

function parse(output: string): Rows {
  const lines = output.split('\n').map((line) => line.trim().split(/\s+/));
  return new Map(lines.filter(([pid]) => pid).map(([pid, ...words]) => [Number(pid), words]));
}

// A program and its script are often under a folder such as "Application Support". The disk tells where they end.
function withWholePaths(words: string[], paths = 2): string[] {
  if (paths === 0 || words.length === 0) return words;
  const lengths = Array.from({ length: MOST_SPACES_IN_A_PATH + 1 }, (_, spaces) => spaces + 1);
  const isPath = (count: number) => words[0]?.startsWith('/') && statFile(words.slice(0, count).join(' '));
  const length = lengths.find(isPath) ?? 1;
  return [words.slice(0, length).join(' '), ...withWholePaths(words.slice(length), paths - 1)];
}
